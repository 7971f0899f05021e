//! Compiles the drivers and the GPUs.

use crate::catalog::ptx;
use crate::data::tsv::Row;
use crate::data::{Data, major_minor, split_target};

pub fn drivers(data: &Data) -> String {
    let rows = data.table("drivers.tsv");
    for pair in rows.windows(2) {
        let ordered = number(&pair[0], "last_number") < number(&pair[1], "branch");
        assert!(ordered, "{}: branches overlap", pair[1].place);
    }
    let rows = rows.iter().map(|row| {
        format!(
            "Row {{ branch: {}, last_number: {}, cuda: {:?}, max_ptx: {}, oldest_sm: {} }},\n",
            number(row, "branch"),
            number(row, "last_number"),
            major_minor(row.get("cuda")),
            ptx(row.get("max_ptx")),
            split_target(row.get("oldest_sm")).0,
        )
    });
    format!("static ROWS: &[Row] = &[{}];", rows.collect::<String>())
}

fn number(row: &Row, column: &str) -> u16 {
    let number = row.get(column).parse();
    number.unwrap_or_else(|_| panic!("{}: `{column}` is not a number", row.place))
}

pub fn gpus(data: &Data) -> String {
    let (rows, targets) = (data.table("gpus.tsv"), data.targets());
    let rows = rows.iter().map(|row| {
        assert!(row.optional("source").is_some(), "{}: no source", row.place);
        let names = [Some(row.get("name")), row.optional("aliases")];
        let names: Vec<&str> = names.into_iter().flatten().collect();
        let data_center = match row.get("segment") {
            "datacenter" => true,
            "geforce" | "workstation" | "jetson" => false,
            other => panic!("{}: `{other}` is not a segment", row.place),
        };
        format!(
            "Row {{ names: {:?}, target: Target({}), data_center: {data_center}, doubt: {:?} }},\n",
            names.join("|"),
            targets.index(row.get("target")),
            row.optional("doubt"),
        )
    });
    format!("static ROWS: &[Row] = &[{}];", rows.collect::<String>())
}
