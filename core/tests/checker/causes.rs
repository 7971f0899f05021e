//! Text that is nearly PTX gets its cause named.

use caniptx_core::{
    Document, Layout, Report, Severity, analyze, analyze_fragment, apply_safe_fixes,
};

use super::{HOPPER, Setting, errors, only_error};

const MODULE: &str = "//\n// Generated\n//\n.version 8.0\n.target sm_80\n\n.entry k()\n{\n\t.reg .b32 %r<2>;\n\tmov.u32 %r1, 1;\n}\n";
const SNIPPET: &str = "mov.u32 %r1, 1;\nadd.s32 %r2, %r1, 2;\n";

fn pasted(text: &str) -> Report {
    Document::new(text.as_bytes(), Layout::of(text.as_bytes())).verdict(None, None)
}

fn each_line(text: &str, mark: impl Fn(usize) -> String) -> String {
    let lines = text.lines().enumerate();
    lines
        .map(|(index, line)| format!("{}{line}\n", mark(index + 1)))
        .collect()
}

/// Each with a word of the message that it must get.
fn wrapped(text: &str) -> Vec<(&'static str, String)> {
    let diff = each_line(text, |_| "+".to_owned());
    vec![
        ("Markdown", format!("```ptx\n{text}```\n")),
        (
            "Markdown",
            format!("Run\n```\nmake\n```\nand I get this:\n~~~\n{text}~~~\nWhy?"),
        ),
        ("Markdown", format!("{text}```\n")),
        (
            "line numbers",
            each_line(text, |number| format!("{number:6}\t")),
        ),
        (
            "line numbers",
            each_line(text, |number| format!("{number:3} | ")),
        ),
        (
            "line numbers",
            each_line(text, |number| format!("{number}:")),
        ),
        ("diff", diff.clone()),
        (
            "diff",
            format!("--- a/k.ptx\n+++ b/k.ptx\n@@ -1 +1,9 @@\n-ret;\n{diff}"),
        ),
        ("quoted message", each_line(text, |_| "> ".to_owned())),
        ("prompt", format!("$ cat k.ptx\n{text}")),
        (
            "prompt",
            format!("(env) me@box:~/k$ cat k.ptx\n{text}(env) me@box:~/k$ \n"),
        ),
        ("quoted string", format!("{text:?}")),
        ("quoted string", format!("b'{}'\n", text.escape_default())),
        (
            "quoted string",
            text.split_inclusive('\n')
                .map(|line| format!("{line:?}\n"))
                .collect(),
        ),
    ]
}

#[test]
fn a_wrapping_is_named_and_its_fix_takes_it_off() {
    for text in [MODULE, SNIPPET] {
        for (cause, source) in wrapped(text) {
            for report in [
                pasted(&source),
                analyze(source.as_bytes()).verdict(None, None),
            ] {
                let error = only_error(&report);
                assert!(error.message.contains(cause), "{source}\n{error:?}");
                let (fix, edit) = (&error.fixes[0], &error.fixes[0].edits[0]);
                assert_eq!(
                    (fix.safe, &edit.span, &*edit.text),
                    (false, &(0..source.len()), text)
                );
            }
        }
    }
}

#[test]
fn a_fence_in_a_comment_hides_no_error() {
    let source = format!("/*\n```\n*/\n{}", MODULE.replace("%r1, 1", "%r9, 1"));
    assert_eq!(only_error(&pasted(&source)).code, "undefined-name");
}

#[test]
fn bare_carriage_returns_are_named_and_mended() {
    let source = MODULE.replace('\n', "\r");
    assert!(
        only_error(&pasted(&source))
            .message
            .contains("carriage returns")
    );
    let fixed = apply_safe_fixes(source.as_bytes(), |text| {
        vec![analyze(text).verdict(None, None)]
    });
    assert_eq!(*fixed.text, *MODULE.as_bytes());
    // With no comment they are only spaces.
    assert!(pasted(&source[source.find(".version").unwrap()..]).ok);
}

#[test]
fn sass_is_named() {
    let listing = "  /*0000*/  MOV R1, c[0x0][0x28] ;\n  /*0010*/  S2R R0, SR_TID.X ;\n";
    assert!(only_error(&pasted(listing)).message.contains("SASS"));
    let report = HOPPER.check(HOPPER.kernel("FFMA R0, R1, R2, R3;"));
    assert!(only_error(&report).help.as_ref().unwrap().contains("SASS"));
    assert!(pasted("mad.lo.s32 %r1, %r2, %r3, %r4; // IMAD.MOV").ok);
}

#[test]
fn each_c_statement_gets_one_error_that_says_so() {
    for statement in [
        "for (k = 0; k < 8; k++) { add.u32 %r1, %r1, 1; }",
        "if (%r1 == (0)) ret;",
        "while (1) { }",
        "return 0;",
        "float x = 1;",
        "%r1 = %r2 + 1;",
        "%r1 += 1;",
    ] {
        let report = HOPPER.check(HOPPER.kernel(statement));
        assert!(
            only_error(&report).message.starts_with("this is C"),
            "{statement}"
        );
    }
    assert!(
        HOPPER
            .check(HOPPER.kernel("bra else;\nelse: bra do;\ndo:"))
            .ok
    );
}

#[test]
fn a_placeholder_is_named() {
    for statement in ["add.u32 %0, %1, %2;", "add.u32 $0, $1, $2;"] {
        let report = HOPPER.check(HOPPER.kernel(statement));
        assert!(only_error(&report).message.contains("never substituted"));
    }
}

#[test]
fn a_fragment_may_start_and_end_inside_a_block() {
    for text in [
        "setp.ge.s32 %p1, %r1, %r2;\n@%p1 bra DONE;",
        "ret;\n}\n",
        ".pragma \"used_bytes_mask 15\";",
        "}\n{ .param .b32 a;\n}\n}\n.entry k() {\nret;",
    ] {
        assert!(
            analyze_fragment(text.as_bytes()).verdict(None, None).ok,
            "{text}"
        );
    }
    assert_eq!(
        errors(&pasted(r#"asm("{ mov.u32 %0, 1;" : "=r"(x));"#)).len(),
        1
    );
}

#[test]
fn a_refined_reciprocal_gets_no_hint() {
    let hints = |after: &str| {
        let report =
            HOPPER.check(HOPPER.kernel(&format!("rcp.approx.ftz.f64 %fd2, %fd1;\n{after}")));
        report
            .diagnostics
            .iter()
            .filter(|found| found.severity == Severity::Hint)
            .count()
    };
    assert_eq!(
        hints("neg.f64 %fd3, %fd1; fma.rn.f64 %fd4, %fd3, %fd2, 1.0;"),
        0
    );
    assert_eq!(
        hints("mov.f64 %fd5, %fd2; fma.rn.f64 %fd4, %fd3, %fd5, 1.0;"),
        0
    );
    assert_eq!(
        hints("mul.f64 %fd3, %fd2, %fd1; fma.rn.f64 %fd4, %fd1, %fd1, 1.0;"),
        1
    );
}

#[test]
fn a_spelling_that_this_toolkit_takes_is_offered_beside_the_newer_toolkit() {
    let old = Setting("12.4 8.4 sm_90");
    let copy =
        "cp.async.bulk.shared::cta.global.mbarrier::complete_tx::bytes [%r1], [%rd1], 16, [%r2];";
    let report = old.check(old.kernel(copy));
    let error = only_error(&report);
    let fix = &error.fixes[0];
    assert_eq!((error.code, fix.safe), ("needs-toolkit", false));
    assert!(fix.title.contains(".shared::cluster."), "{fix:?}");
    assert!(
        old.check(old.kernel(&copy.replace("::cta", "::cluster")))
            .ok
    );
}

#[test]
fn a_finding_does_not_depend_on_the_errors_before_it() {
    for statement in [
        "fma.f64 %fd1, %fd1, %fd1, %fd1;",
        "add.s32 %rd1, %rd1, %rd1;",
        "shfl.up.b32 %r1, %r1, 1, 0;",
    ] {
        let last = |before: &str| {
            let report = HOPPER.check(HOPPER.kernel(&format!("{before}{statement}")));
            let error = *errors(&report).last().unwrap();
            let fixes: Vec<_> = error
                .fixes
                .iter()
                .map(|fix| (fix.title.clone(), fix.safe))
                .collect();
            (error.code, error.message.clone(), fixes)
        };
        let others: String = (0..2500)
            .map(|n| format!("add.x{n} %r1, %r1, 1;\n{statement}\n"))
            .collect();
        assert_eq!(last(&others), last(""));
    }
}

#[test]
fn a_repeated_slip_gets_the_fixes_that_suit_its_own_registers() {
    let source = HOPPER.kernel("neg %fd1, %fd2;\nneg %f1, %f2;\n  neg %fd3, %fd4;");
    let report = HOPPER.check(&source);
    let fixed = |error: &&caniptx_core::Diagnostic| {
        let edit = &error.fixes[0].edits[0];
        assert_eq!(
            (&edit.span, &source[edit.span.clone()]),
            (&error.span, "neg")
        );
        edit.text.clone()
    };
    let texts: Vec<String> = errors(&report).iter().map(fixed).collect();
    assert_eq!(texts, ["neg.f64", "neg.f32", "neg.f64"]);
}
