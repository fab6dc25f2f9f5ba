//! Lists and JSON, as they are pasted.

use crate::{Desk, piped};

#[test]
fn pasted_lists() {
    for text in [
        "temperature = [2, -2, -3, -1]\n",
        "{2, \u{2212}2, \u{2212}3,\u{a0}\u{2212}1}",
        "2, -2, -3, -1,\n",
        "2,-2,\n-3,-1",
        "int h[] = {2, -2, -3, -1};",
        "int[] h = new int[]{2, -2, -3, -1};",
        "Input: heights = [2,-2,-3,-1]",
        "let row = vec![2, -2, -3, -1];",
        "np.array([ 2 -2\n -3 -1])",
        "(2, -2, -3, -1)",
        "x <- c(2, -2, -3, -1)",
        "n = 4, a = [2,-2,-3,-1]",
        "```json\n// row\n[\n  2,\n  -2,\n  -3e0,\n  -1.0\n]\n```\n",
        r#"["2", "-2", "-3", "-1"]"#,
        "h = [2, -2, -3, -1]  # heights\n",
        "int h[] = {2, -2, -3, -1}; // row",
        "Example 1:\n\nInput: height = [2,-2,-3,-1]\nOutput: 10\nExplanation: lower [2, 3].\n",
        "a := []int{2, -2, -3, -1}",
        "$a = @(2,-2,-3,-1)",
        "Arrays.asList(2, -2, -3, -1)",
        "[2, -2, -3, -1]\u{200b}",
        "array([2, -2, -3, -1], dtype=int32)",
        "a = np.array([2, -2, -3, -1], dtype=np.int64)",
        r#"{"height": {"0": 2, "1": -2, "2": -3, "10": -1}}"#,
        "{\"z\": 2}\n{\"z\": -2}\n{\"z\": -3}\n{\"z\": -1}\n",
        r#"{"box": [0, 9], "warnings": [], "points": [{"z": 2}, {"z": -2}, {"z": -3}, {"z": -1}]}"#,
        r#"[{"t": 1, "a": {"temp": 2}}, {"t": 2, "a": {"temp": -2}}, {"t": 3, "a": {"temp": -3}}, {"t": 4, "a": {"temp": -1}}]"#,
        "[[2, -2, -3, -1]]",
        r#"{"n": 4, "data": {"row": [2, -2, -3, -1]}}"#,
        r#"{"id": [1, 2, 3, 4], "Heights": [2, -2, -3, -1]}"#,
        r#"[{"x": 0, "z": 2}, {"z": -2, "x": 1}, {"x": 2, "z": -3}, {"x": 3, "z": -1, "note": "end"}]"#,
    ] {
        piped("level --json", text).reads(&[2.0, -2.0, -3.0, -1.0]);
    }
    piped("level", "[]").prints(0);
    piped("level", r#"{"row": []}"#).prints(0);
    piped("level --json --column 2", "[[0, 5], [1, 7]]").reads(&[5.0, 7.0]);
    piped("level --json", "[1,234]").reads(&[1.0, 234.0]);
    piped("level --json --heights 100,200,300", "").reads(&[100.0, 200.0, 300.0]);
}

#[test]
fn decimals_are_exact() {
    piped("build --heights '0.1_0.3_0.2_0.3", "").prints("0.4");
    piped("build --no-count", "0.1\n0.3\n0.2\n0.3\n").prints("0.4");
    piped("build", "[0.0000015, 0, 0.0000025]").prints("0.000004").mentions(&["rounded 2 values"]);
    piped("build --decimals 7", "[0.0000015, 0, 0.0000025]").prints("0.000004");
    piped("build", r#"{"h": [9007199254740993]}"#).prints(9007199254740993i64);
    piped("build", "[9223372036854775807, 0.5]")
        .refuses(&["`0.5` cannot be held exactly", "--decimals"]);
}

#[test]
fn what_could_be_misread_is_refused() {
    for (text, parts) in [
        ("1,234", &["one number or several", "--format list"][..]),
        ("1,000,000", &["one number or several"]),
        ("1,234, 2,345", &["`1,234`", "one number or two"]),
        ("0,5\n1,3\n2,7\n", &["may be a table", "--column"]),
        ("0,5,\n1,3,\n2,7,\n", &["may be a table"]),
        ("1,5 2,5", &["may be a table", "--decimal-mark"]),
        ("[1\u{a0}234 5]", &["one number or two"]),
        ("[1, 2, 3", &["cut short"]),
        ("[1, 2] [3]", &[":1:"]),
        ("h = range(1, 5)", &["`range`"]),
        ("vector<int> a(3, 5);", &["write the list out"]),
        ("[1] 5 2 4", &["more text follows", ":1:5"]),
        ("Input: a = [1]\nOutput: 1\nInput: a = [2]\nOutput: 2", &["more text follows"]),
        (r#"{"say \" NaN": [5, NaN]}"#, &["item 2", "--skip-missing", "[5, NaN]"]),
        (r#"{"lat": [5, 6], "ele": [null, null]}"#, &["item 1", "--skip-missing"]),
        ("a = [1, 2], b = [3, 4]", &[":1:"]),
        ("a = np.array([1, 2]), b = [3, 4]", &[":1:"]),
        (r#"["1,234", "2,345"]"#, &["--decimal-mark"]),
        ("['1,234']", &["not a number"]),
        ("[1,000, 2,000]", &["`1,000`"]),
        ("1,5, 2,5", &["`1,5`"]),
        (r#"{"index": [0, 1], "data": [[5], [3]]}"#, &["--column"]),
        ("[1, , 3]", &["item 2", "--skip-missing"]),
        ("[1, null]", &["item 2", "--skip-missing"]),
        ("[[1, 2], [3, 4]]", &["--column"]),
        (r#"{"a": [1], "b": [2]}"#, &["--column", "`a`", "`b`"]),
        (r#"{"a": [1], "a": [2]}"#, &["--column"]),
        (r#"{"a": [1, 2}"#, &["not valid JSON", ":1:12"]),
    ] {
        piped("level", text).refuses(parts);
    }
    piped("level --json --format list", "1,234").reads(&[1.0, 234.0]);
    piped("level --json --decimal-mark comma", "1,234").reads(&[1.234]);
    for text in [
        "1,200, 1,300, 900",
        "[1,200, 1,300, 900]",
        "h = [1,200 1,300 900]",
        "[1\u{a0}200 1\u{a0}300 900]",
    ] {
        piped("level --json --decimal-mark point", text).reads(&[1200.0, 1300.0, 900.0]);
    }
    piped("level --json --decimal-mark comma", "1,5, 2,5").reads(&[1.5, 2.5]);
    piped("level --decimal-mark point", "1,5, 2,5").refuses(&["`1,5`"]);
    piped("level --json --skip-missing", r#"{"h": [1, NaN, 3]}"#).reads(&[1.0, 3.0]);
    piped("level --json --skip-missing", "[1, NaN, -, 3]")
        .reads(&[1.0, 3.0])
        .mentions(&["skipped 2"]);
}

#[test]
fn deep_nesting_is_refused() {
    for (open, close) in [("[", "]"), ("(", ")"), (r#"{"a":"#, "}")] {
        piped("level", format!("{}1{}", open.repeat(20_000), close.repeat(20_000)))
            .refuses(&["64 deep"]);
    }
    piped("level", format!("[{}1{}]", r#"{"a":"#.repeat(20_000), "}".repeat(20_000)))
        .refuses(&["64 deep"]);
}

#[test]
fn build_from_a_start_row() {
    let desk = Desk::with("start", "[1, 3, 2]");
    desk.run("build --from start --heights 2,1,4").prints(5);
    desk.run("build --from start --heights -0.5,3,2").prints("1.5");
    desk.run("build --from start --heights '1_2").refuses(&["3 columns, found 2"]);
    Desk::with("start", "3\n1 3 2\n").run("build --from start --heights 2,1,4").prints(5);
    let gappy = Desk::with("start", "[1, NA, 3, 4]");
    gappy.run("build --from start --skip-missing --heights 1,NA,3,5").prints(1);
    gappy
        .run("build --from start --skip-missing --heights 1,2,3,NA")
        .refuses(&["different places"]);
    desk.run("build --from -").refuses(&["both be standard input"]);
}
