//! The limits that all releases of ptxas share. `data/isa/limits.tsv` explains each.

include!(concat!(env!("OUT_DIR"), "/isa_limits.rs"));
