//! The manual's table of shapes says what is so.

use super::{described, is_legal};
use crate::inputs::InputSpace;

#[test]
fn each_shape_in_the_manual_allows_its_example_and_has_inputs() {
    let page = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/describing.md"));
    let table = page.split("## Shapes").nth(1).unwrap().split("\n## ").next().unwrap();
    let rows = Vec::from_iter(table.lines().filter(|line| line.starts_with("| ")).skip(1));
    for row in &rows {
        let row = row.trim_end_matches(" |").replace('`', "").replace("<br>", "\n");
        let cells = Vec::from_iter(row.split(" | ").map(|cell| cell.replace(r"\|", "|")));
        let description = described(&cells[1], &cells[2]);
        super::round_trip::assert_round_trip(&description);
        assert!(is_legal(&description, &cells[3]), "{row}");
        assert!(InputSpace::new(description).is_ok(), "{row}");
    }
    assert!(rows.len() >= 10);
}
