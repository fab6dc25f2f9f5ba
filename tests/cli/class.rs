//! `regrade judge` on a folder of submissions, and against a package.

use serde_json::{Value, json};

use crate::Desk;
use crate::judge::judged;
use crate::problems::program;

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_file_gets_a_mark_and_its_name_stays_text() {
    let desk = Desk::with("=1+1.rs", program("println!(\"{}\", v[1..].iter().max().unwrap())"));
    std::fs::create_dir_all(desk.path("class/late")).unwrap();
    desk.write("class/broken.rs", "fn main( {");
    desk.write("class/late/right.rs", include_str!("../solutions/rises.rs"));
    desk.write("class/essay.pdf", "");
    let arguments = "judge build =1+1.rs class absent.rs --n 1..3 --values 0..3 --json --output marks.csv --trusted";
    let ran =
        judged(&desk, &mut desk.command(arguments)).mentions(&["left out 1 file", "essay.pdf"]);
    let marks = objects(&ran.stdout);
    assert_eq!(
        Value::from_iter(marks.iter().map(|mark| mark["verdict"].clone())),
        json!(["WA", "CE", "AC", null])
    );
    assert_eq!(
        (ran.code, &marks[0]["file"], &marks[0]["heights"]),
        (Some(1), &json!("=1+1.rs"), &json!([1, 0, 1]))
    );
    let table = desk.read("marks.csv");
    assert!(
        table
            .starts_with("file,verdict,failing input,hint,unchecked,notes\n'=1+1.rs,WA,3 / 1 0 1,")
            && table.contains("absent.rs,not judged"),
        "{table}"
    );
    desk.run("judge build class --trusted --save row.in").refuses(&["--output"]);
}

#[test]
fn a_package_is_marked_on_its_own_tests_alone() {
    let desk = Desk::with("small.rs", program("println!(\"{}\", (v[0] + v[1]) % 1000)"));
    desk.write("tiny.rs", program("println!(\"{}\", (v[0] + v[1]) % 10)"));
    std::fs::create_dir_all(desk.path("sums/data/secret")).unwrap();
    desk.write("sums/problem.yaml", "name: Sums\n");
    for (name, input, answer) in
        [("1", "1 2\n", "3\n"), ("2", "400 500\n", "900\n"), ("3", "7 8\n", "15\n")]
    {
        desk.write(&format!("sums/data/secret/{name}.in"), input);
        desk.write(&format!("sums/data/secret/{name}.ans"), answer);
    }
    let marks = objects(
        &judged(&desk, &mut desk.command("judge sums small.rs tiny.rs --json --trusted")).stdout,
    );
    let facts =
        |mark: &Value| json!([mark["verdict"], mark["passed"], mark["tests"], mark["input"]]);
    assert_eq!(
        [facts(&marks[0]), facts(&marks[1])],
        [json!(["AC", 3, 3, null]), json!(["WA", 1, 3, "7 8\n"])]
    );
    desk.write("chatty.rs", program("println!(\"Sum: {}\", v[0] + v[1])"));
    let chatty = desk.run("judge sums chatty.rs --json").json();
    assert!(chatty["hints"].to_string().contains("Print only the answer"), "{chatty}");
    desk.write("bare.rs", "fn sum(a: i64, b: i64) -> i64 { a + b }");
    assert_eq!(desk.run("judge sums bare.rs --json").json()["verdict"], "CE");
    desk.run("judge sums bare.rs --function sum").refuses(&["how to call a function"]);
    desk.run("judge sums small.rs --n 1..5").refuses(&["its own tests"]);
}
