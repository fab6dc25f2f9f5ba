//! A Rust reference that overflows.

use crate::{Desk, has};

#[test]
fn an_overflow_in_the_reference_blames_no_one_unless_it_is_meant() {
    // The first is right up to 2. The second wraps for every n, and is still right.
    for (reference, solution, verdict) in [
        ("n * 1_000_000_000 / 1_000_000_000", "n", "AC"),
        ("n + i32::MAX - i32::MAX", "n % 4", "WA"),
    ] {
        if has("rustc") && has("python3") {
            let desk = Desk::with("a.py", format!("def f(n):\n  return {solution}"));
            desk.write("b.rs", format!("fn f(n: i32) -> i32 {{ {reference} }}"));
            let flags = "--reference b.rs --input n --constraints 1<=n<=4 --json";
            let report = desk.run(&format!("judge custom a.py {flags}")).json();
            let is_noted = report.to_string().contains("multiply with overflow");
            assert!(report["verdict"] == verdict && is_noted == (verdict == "AC"), "{report}");
        }
    }
}
