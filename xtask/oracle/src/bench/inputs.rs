//! Makes larger and faulty inputs out of a compiler's output.

use std::collections::HashSet;

use regex::{Captures, Regex};

/// About twenty lines.
pub const SMALL_KERNEL: &str = "\
.version 8.0
.target sm_80
.address_size 64
.visible .entry scale(.param .u64 data, .param .f32 factor)
{
  .reg .b32 %r<5>;
  .reg .b64 %rd<4>;
  .reg .f32 %f<4>;
  ld.param.u64 %rd1, [data];
  ld.param.f32 %f1, [factor];
  mov.u32 %r1, %ctaid.x;
  mov.u32 %r2, %ntid.x;
  mov.u32 %r3, %tid.x;
  mad.lo.s32 %r4, %r1, %r2, %r3;
  mad.wide.u32 %rd3, %r4, 4, %rd1;
  ld.global.f32 %f2, [%rd3];
  mul.f32 %f3, %f2, %f1;
  st.global.f32 [%rd3], %f3;
  ret;
}
";

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// A module with its body `times` over. Each copy's functions and variables get names of their own.
pub fn repeated(module: &str, times: usize) -> String {
    let once_only = pattern(r"(?m)^\s*\.(version|target|address_size|file)\b.*$");
    let body = once_only.replace_all(module, "");
    let declaration = pattern(
        r"(?m)(?:\.(?:entry|func)\s*(?:\([^)]*\)\s*)?|^\.(?:[^=\[;\n(]|\(\.managed)*[ \t])([A-Za-z_$][\w$]*)\s*[(\[=;{]",
    );
    let label = pattern(r"(?m)^([\w$]+):");
    let names = declaration
        .captures_iter(&body)
        .chain(label.captures_iter(&body));
    let names: HashSet<String> = names.map(|found| found[1].to_owned()).collect();
    let word = pattern(r"[%.]?[\w$][\w$.]*");
    let copy = |number: usize| {
        word.replace_all(&body, |found: &Captures| {
            if names.contains(&found[0]) {
                format!("{}_{number}", &found[0])
            } else {
                found[0].to_owned()
            }
        })
    };
    (1..times).fold(module.to_owned(), |text, number| text + &copy(number))
}

/// In the order that one run of a compiler gives: variables and prototypes, functions, debug data.
pub fn declarations_first(module: &str) -> String {
    let declaration = pattern(
        r"(?m)^(?:\.(?:version|target|address_size) .*|(?:\.\w+ )?\.(?:global|const|shared) .*;|(?:\.\w+ )?\.func[^{;]*;)\n",
    );
    let section = pattern(r"(?m)^\s*\.section[^}]*\}");
    let all = |pattern: &Regex| -> String {
        let found = pattern.find_iter(module);
        found.map(|found| found.as_str()).collect()
    };
    let rest = declaration.replace_all(module, "");
    all(&declaration) + &section.replace_all(&rest, "") + &all(&section)
}

/// Misspells the first word of every instruction, `.loc` and line of debug data.
pub fn spoilt(module: &str) -> String {
    let first_word = pattern(r"(?m)^[ \t]*(?:@\S+\s+)?(?:[a-z][\w.:]*|\.loc|\.b\d+)\b");
    first_word.replace_all(module, "${0}x").into_owned()
}

/// A kernel of so many lines, each of which has a safe fix.
pub fn misspelt(lines: usize) -> String {
    let body = "  sqrt.approx.f64 %d1, %d2;\n".repeat(lines);
    format!(".version 8.0\n.target sm_80\n.entry k()\n{{\n  .reg .f64 %d<3>;\n{body}}}\n")
}

/// C++ with so many `asm` statements, whose constant only the compiler knows.
pub fn asm_with_constants(statements: usize) -> String {
    let statement = |number| {
        format!(
            "asm(\"cp.async.cg.shared.global [%0+{number}], [%1], %2;\" :: \"r\"(a), \"l\"(b), \"n\"(N));\n"
        )
    };
    (0..statements).map(statement).collect()
}

/// What cuobjdump prints for so many modules, each with a hundred errors.
pub fn dump_of_errors(modules: usize) -> String {
    format!(
        "Fatbin ptx code:\n================\narch = sm_80\n\n{}\n",
        misspelt(100)
    )
    .repeat(modules)
}

#[cfg(test)]
mod tests {
    use caniptx_core::analyze;

    use super::*;

    #[test]
    fn copies_stay_valid_and_each_spoilt_instruction_is_an_error() {
        let larger = repeated(SMALL_KERNEL, 3);
        let errors = |text: &str| analyze(text.as_bytes()).verdict(None, None).error_count;
        assert_eq!((errors(&larger), errors(&spoilt(&larger))), (0, 3 * 11));
    }

    #[test]
    fn declarations_move_to_the_top_and_debug_data_to_the_end() {
        let (header, kernel) = (
            ".version 8.0\n.target sm_80\n",
            ".entry k()\n{\n\t.shared .b8 s;\n}\n",
        );
        let declarations = ".visible .global .u32 a = 1;\n.extern .func f\n(\n)\n;\n";
        let section = "\t.section .debug_str { .b8 0 }";
        assert_eq!(
            declarations_first(&format!("{header}{section}{kernel}{declarations}")),
            format!("{header}{declarations}{kernel}{section}")
        );
    }
}
