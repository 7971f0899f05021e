//! Writes the types that the editor reads. `UPDATE_EXPECT=1 cargo test -p caniptx-service` renews the file.

use ts_rs::{Config, TS};

use super::{Change, Cure, Level, Offers, Problem, Spot, Tip};

#[test]
fn the_editor_has_the_types_of_today() {
    let config = Config::new();
    let mut file = "// Generated from service/src/replies/text.rs. Do not edit.\n".to_owned();
    for declare in [
        Spot::decl,
        Level::decl,
        Problem::decl,
        Cure::decl,
        Change::decl,
        Tip::decl,
        Offers::decl,
    ] {
        let declaration = declare(&config).replace(" \n", "\n");
        file += &format!("\nexport {declaration}\n");
    }
    expect_test::expect_file!["../../../app/browser/editor/replies.ts"].assert_eq(&file);
}
