//! Two plausible readings stop the command, and the flags that it names give each of them.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::tables::table;
use crate::{Desk, piped, seeded};

/// `text` is refused, and the two flags in the refusal read it as `without` and as `with`.
#[track_caller]
fn is_settled_both_ways(text: &str, flags: &str, without: &[f64], with: &[f64]) {
    let refusal = table(text, flags).refuses(&["leaves it out"]).stderr;
    let help = refusal.rsplit_once("help: ").unwrap().1;
    for (offer, row) in help.split("; ").zip([without, with]) {
        let flag = Vec::from_iter(offer.split(' ').take(2)).join(" ");
        table(text, &format!("{flags} {flag}")).reads(row);
    }
}

#[test]
fn a_last_row_that_may_be_a_footer_is_asked_about() {
    for (text, last) in [
        ("Post,height\n1,5\n2,2\n3,4\nSurveyed,2024\n", 2024.0),
        ("Post,height\n1,5\n2,2\n3,4\n\nOutlet,9\n", 9.0),
        ("Post,height\n1,5\n2,2\n3,4\nOutlet: left,9\n", 9.0),
        ("Post,height\n1,5\n2,2\n3,4\n,8\n", 8.0),
        ("Post,height\n1,5\n2,2\n3,4\nTotal station,8\n", 8.0),
        ("Post,height\n1,5\n2,2\n3,4\n3 rows,11\n", 11.0),
        ("Post,height\n1,5\n2,2\n3,4\n1-3,11\n", 11.0),
        ("Post,height\n1,5\n2,2\n3,4\n2024-05-01,3\n", 3.0),
        ("Post,height\nP1,5\nP2,2\nP3,4\nCrew,3\n", 3.0),
        ("Post,height\nPost 1,5\nPost 2,2\nPost 3,4\nCrew,3\n", 3.0),
        ("Post,height,note\n1,5,a\n2,2,b\n3,4,c\nOutlet,9\n", 9.0),
        ("Post,height,note\n1,5,\n2,2,\n3,4,\n4,8,Total\n", 8.0),
        ("Post,height,why\nA,5,a\nB,2,\"b\nb\"\nC,4,\"c\nc\"\n\nCrew,3,d\n", 3.0),
        ("Post height\n1 5\n2 2\n3 4\nOutlet 9\n", 9.0),
        ("Post height note\n1 5 a\n2 2 b\n3 4 c\nOutlet 9 end of pipe\n", 9.0),
        ("Post;x;height\n1;0;5\n2;1;2\n3;2;4\nOutlet;;9\n", 9.0),
        ("date,height\n2024-01-01,5\n2024-01-02,2\n2024-01-03,4\ntoday,9\n", 9.0),
        ("Street,height\nElm,5\nOak,2\nAsh,4\nSurveyed,2024\n", 2024.0),
        ("Street,height\nElm,5\nOak,2\nAsh,4\n\nCrew,3\n", 3.0),
        ("Street,height\nElm,5\nOak,2\nAsh,4\nMill Road,11\n", 11.0),
        ("Street,height\nElm,5\nOak,2\nAsh,4\nKokku,12\n", 12.0),
        ("Street,height\nElm,5\nOak,2\nAsh,4\nKeskmine,3.67\n", 3.67),
        ("River,height\nAisne,5\nOise,2\nLys,4\nSomme,3\n", 3.0),
        ("Street,height\nElm,5\nOak,2\nAsh,4\nMax,5\n", 5.0),
        ("height,Street\n5,Elm\n2,Oak\n4,Ash\n11,Kokku\n", 11.0),
        ("height\n5\n2\n4\n\n11\n", 11.0),
    ] {
        is_settled_both_ways(text, "", &[5.0, 2.0, 4.0], &[5.0, 2.0, 4.0, last]);
    }
    let rounded = "name;height\nElm;5,4\nOak;2,3\nAsh;4,4\nKokku;12\n";
    is_settled_both_ways(rounded, "", &[5.4, 2.3, 4.4], &[5.4, 2.3, 4.4, 12.0]);
    let long = "x,height\n1,5\n\n2,2\n\nSurveyed,2024\nCrew,3\nDays,1\n";
    is_settled_both_ways(long, "", &[5.0, 2.0], &[5.0, 2.0, 2024.0, 3.0, 1.0]);
}

#[test]
fn a_first_row_that_may_be_a_heading_is_asked_about() {
    for (text, first) in [
        ("2023,2024\n5,5\n2,2\n4,4\n", 2024.0),
        ("Rainfall,mm\n2023,2024\n5,5\n2,2\n4,4\n", 2024.0),
        ("1850,1900\n5,5\n2,2\n4,4\n", 1900.0),
        ("10,20,30\n5,5,1.5\n2,2,1.5\n4,4,1.5\n", 20.0),
        ("Elm,2010\nOak,5\nAsh,2\nYew,4\n", 2010.0),
        ("0,1\n7,5\n3,2\n9,4\n", 1.0),
        ("Inlet,9\n1,5\n2,2\n3,4\n", 9.0),
        ("Ditch 7\n\n0 5\n1 2\n2 4\n", 7.0),
        ("Depth,10,20\nA,5,1\nB,2,1\nC,4,1\n", 10.0),
        ("x,height\nCrew,3\n1,5\n2,2\n3,4\n", 3.0),
        ("Land,height\nWorld,11\nElm,5\nOak,2\nAsh,4\n", 11.0),
    ] {
        is_settled_both_ways(text, "--column 2", &[5.0, 2.0, 4.0], &[first, 5.0, 2.0, 4.0]);
    }
    is_settled_both_ways("0\n5.0\n2.5\n", "", &[5.0, 2.5], &[0.0, 5.0, 2.5]);
}

#[test]
fn rows_among_the_data_that_may_not_belong_are_asked_about() {
    for text in [
        "x,height\n0,5\n#1,9\n# moved\n2,2\n3,4\n",
        "x,height\n0,5\n# 1,9\n2,2\n3,4\nTotal,20\n",
        "x height\n0 5\n# 1 9\n2 2\n3 4\n",
        "x,height\nElm,5\n# Oak,9\nAsh,2\nYew,4\n",
    ] {
        is_settled_both_ways(text, "", &[5.0, 2.0, 4.0], &[5.0, 9.0, 2.0, 4.0]);
    }
    is_settled_both_ways("x,height\n# A,5\n# B,2\nC,6\n", "", &[6.0], &[5.0, 2.0, 6.0]);
    let posts = "Post,Height\n# 1,5\n# 2,2\n# 3,4\n4,6\n5,1\n";
    is_settled_both_ways(posts, "", &[6.0, 1.0], &[5.0, 2.0, 4.0, 6.0, 1.0]);
    is_settled_both_ways("x,height\n1,5\n2,2\nTotal,7\n3,9\n", "", &[5.0, 2.0], &[5.0, 2.0, 9.0]);
    table("0 5\n1 2\n\nRun 2\n0 4\n1 3\n", "--column 2").refuses(&["second table"]);
}

#[test]
fn a_statistic_among_names_is_asked_about() {
    let (streets, row) = ("Street,height\nOak,5\nElm,2\nAsh,7\n", [5.0, 2.0, 7.0]);
    for label in "Median,Highest,Lowest point,Std. dev.,SD,Range,90th percentile,Mediana".split(',')
    {
        is_settled_both_ways(&format!("{streets}{label},3\n"), "", &row, &[5.0, 2.0, 7.0, 3.0]);
    }
    for (text, all) in [
        (&*format!("{streets}Peak,7\n"), &[5.0, 2.0, 7.0, 7.0][..]),
        (&format!("{streets}Max,7\nMedian,5\nMin,2\n"), &[5.0, 2.0, 7.0, 7.0, 5.0, 2.0]),
        ("Street,height\nOak,5\nElm,2\nMedian,3\nAsh,7\n", &[5.0, 2.0, 3.0, 7.0]),
        ("height,Street\n5,Oak\n2,Elm\n7,Ash\n5,Median\n", &[5.0, 2.0, 7.0, 5.0]),
    ] {
        is_settled_both_ways(text, "", &row, all);
    }
    table("Street,height\nHigh,5\nCount Basie,2\nMax Planck,4\n", "").reads(&[5.0, 2.0, 4.0]);
}

#[test]
fn a_last_total_is_dropped_and_rows_below_one_can_all_be_kept() {
    let firms = "Name,Height\nShell,5\nBP,2\nTotal,9\n";
    table(firms, "").reads(&[5.0, 2.0]);
    let more = format!("{firms}Eni,1\nEsso,4\n");
    table(&more, "").refuses(&["line 5 could be", "--rows 2..6 reads the totals too"]);
    table(&more, "--rows 2..6").reads(&[5.0, 2.0, 9.0, 1.0, 4.0]);
}

#[test]
fn json_records_follow_the_rules_of_tables() {
    let records = |key: &str, names: &str, heights: &[i64]| {
        let record = |(name, height)| format!(r#"{{"{key}": "{name}", "height": {height}}}"#);
        Vec::from_iter(names.split(',').zip(heights).map(record))
    };
    let forms: [fn(&[String]) -> String; 3] = [
        |records| format!("[{}]", records.join(",")),
        |records| format!("{{\"data\": [\n{}\n]}}\n", records.join(",\n")),
        |records| records.join("\n"),
    ];
    for form in forms {
        let total = form(&records("name", "Elm,Oak,Ash,Total", &[5, 2, 4, 11]));
        table(&total, "").reads(&[5.0, 2.0, 4.0]).mentions(&["ignored 1 item", "from item 4"]);
        table(&total, "--rows 2..").reads(&[2.0, 4.0, 11.0]);
        table(&total, "--rows 2..5").refuses(&["which is item 4"]);
        for (key, names) in [
            ("name", "Elm,Oak,Ash,Kokku"),
            ("post", "1,2,3,Crew"),
            ("profile", "A,A,A,B"),
            ("distance", "0,10,20,0"),
        ] {
            let text = form(&records(key, names, &[5, 2, 4, 11]));
            table(&text, "").refuses(&["item 4 could be"]);
            is_settled_both_ways(&text, "", &[5.0, 2.0, 4.0], &[5.0, 2.0, 4.0, 11.0]);
        }
        // What would be a comment or a remark among lines is a record like any other.
        table(&form(&records("name", "# a: b,// c,Elm,See: d", &[5, 2, 4, 3])), "")
            .reads(&[5.0, 2.0, 4.0, 3.0]);
    }
    table(r#"{"height": [5, 2, 7], "x": [1], "name": ["A", "B", "Total"]}"#, "").reads(&[5.0, 2.0]);
    table(r#"[{"x": 1, "height": 5}, {}]"#, "").refuses(&["item 2 has a missing value"]);
    table("{\"site\": 1}\nx,height\n0,5\n1,2\n", "--rows 3..").reads(&[5.0, 2.0]);
}

#[test]
fn stacked_profiles_are_asked_about() {
    for (header, keys) in [
        ("line,distance,height\n", ["A,0", "A,10", "A,20", "B,0", "B,10"]),
        ("chainage,height\n", ["0", "10", "20", "5", "15"]),
        ("bank,x,height\n", ["left,0", "left,10", "left,20", "right,5", "right,15"]),
        ("id,station,height\n", ["1,0", "2,10", "3,20", "4,0", "5,10"]),
        ("Linie,Abstand,height\n", ["A,0", "A,10", "A,20", "B,0", "B,10"]),
        ("town,month,height\n", ["Ely,Jan", "Ely,Feb", "Ely,Mar", "Rye,Jan", "Rye,Feb"]),
        ("profile,height\n", ["A", "A", "A", "B", "B"]),
        (
            "town,date,height\n",
            ["Ely,1/1/24", "Ely,2/1/24", "Ely,3/1/24", "Rye,1/1/24", "Rye,2/1/24"],
        ),
        ("", ["0", "10", "20", "0", "10"]),
    ] {
        let heights = [5.0, 2.0, 4.0, 9.0, 3.0];
        let rows = keys.iter().zip(heights).map(|(key, height)| format!("{key},{height}\n"));
        let flags = if header.is_empty() { "--column 2" } else { "" };
        is_settled_both_ways(
            &(header.to_owned() + &String::from_iter(rows)),
            flags,
            &heights[..3],
            &heights,
        );
    }
    let interleaved = "time,sensor,height\n1,A,5\n1,B,9\n2,A,2\n2,B,3\n";
    is_settled_both_ways(interleaved, "", &[5.0, 2.0], &[5.0, 9.0, 2.0, 3.0]);
}

#[test]
fn a_plain_total_or_remark_is_passed_over() {
    for text in [
        "x,height\n1,5\n2,2\n3,6.5\nTotal,99\n",
        "x,height\n1,5\n2,2\n3,6.5\nTotal:,99\nRange,4.5\n",
        "x,height\n1,5\n2,2\n3,6.5\nSource: us, 2024\n",
        "x,height\n1,5\n2,2\n3,6.5\nSuma,13.5\n",
        "x,height\n1,5\n2,2\n3,6.5\nRazem,14\n",
        "x;height\n1;5\n2;2\n3;6,5\n\n合计;13,50\n",
        "x,height\n1,5\n2,2\n3,6.5\n,13.5\nMean,4.5\n",
        "x,height,label\n1,5,\n2,2,\n3,6.5,\n4,13.5,Total\n",
        "name,rain\nNorth,5\nEast,2\nSouth,6.5\nGRAND TOTAL RAIN (mm),13.5\nMax,6.5\n",
    ] {
        table(text, "").reads(&[5.0, 2.0, 6.5]).mentions(&["ignored"]);
        let all = table(text, "--rows 2..").row();
        assert!(all.len() > 3 && all[..3] == [5_000_000, 2_000_000, 6_500_000]);
    }
}

#[test]
fn a_table_with_one_plausible_reading_is_read() {
    for text in [
        "x,height\n1,1\n2,2\n3,3\n4,6\n",
        "x,height\nA,1\nB,2\nC,3\nD,6\n",
        "x,height\nbed,1\nbed,2\nbed,3\nbed,6\n",
        "x,height\nJan,1\nFeb,2\nMar,3\nApr,6\n",
        "x,height,kind\n1,1,total\n2,2,total\n3,3,total\n4,6,total\n",
        "x,height,soil\n1,1,good\n2,2,poor\n3,3,poor\n4,6,average\n",
        "x,height\n1,1\nWeir,2\nGate,3\n4,6\n5,NA\n6,NA\n",
        "x,height\n# 1,1\n# 2,2\n# 3,3\n# 4,6\n",
        "x,height\nTotal,12\n1,1\n2,2\n3,3\n4,6\n",
        "x,height\nA,1\n\nB,2\nC,3\n\nD,6\n",
        "year,month,height\n2020,11,1\n2020,12,2\n2021,1,3\n2021,11,6\n",
        "section,chainage,height\nA,0,1\nA,10,2\nB,20,3\nB,30,6\n",
        "month,day,height\nJan,1,1\nJan,31,2\nFeb,1,3\nFeb,2,6\n",
        "age,height\n30,1\n41,2\n30,3\n25,6\n",
        "x,height,y\n1,1,9,,\n2,2,8,,\n3,3,7,,\n4,6,6,,\n",
        "distance,height\n30,1\n20,2\n20,3\n0,6\n",
        "station,height\n204,1\n877,2\n130,3\n455,6\n",
    ] {
        table(text, "--skip-missing").reads(&[1.0, 2.0, 3.0, 6.0]);
    }
    table("0,1\n10,5\n20,2\n", "--column 2").reads(&[1.0, 5.0, 2.0]);
    table("name,height\nAnn,170\nBob,181\nMax,176\n", "").reads(&[170.0, 181.0, 176.0]);
}

const SECTIONS: &str = "creek\nMean:,45\n\nDistance,Ground\n[m],[m]\n{Begin}\nPoints:,3\n\
    0,5\n0.1,2\n0.2,4\n{End}\n\"open,Gain\n98.2,12\n";

#[test]
fn rows_are_read_exactly() {
    for flags in ["", "--column 2", "--column ground", "--header 4", "--header 0 --column 2"] {
        table(SECTIONS, &format!("--rows 8..10 {flags}")).reads(&[5.0, 2.0, 4.0]);
    }
    table(SECTIONS, "--column 2").refuses(&["--rows"]);
    table(SECTIONS, "--rows 7..9").reads(&[3.0, 5.0, 2.0]);
    table(SECTIONS, "--rows 9..9").reads(&[2.0]);
    table(SECTIONS, "--rows 8..11").refuses(&["row 11", "missing"]);
    table("x,height\n0,5\n# moved\n\n#1,6\n", "--rows 2..5").reads(&[5.0, 6.0]);
    table("x,height\n0,5\n1,6\nheight,x\n7,0\n8,1\n", "--rows 5..6").reads(&[7.0, 8.0]);
    table("x,height\n0,5\n1,6\nv,t\n7,0\n8,1\n", "--rows 5..6").refuses(&["`v`", "--column"]);
    piped("level --json --rows 2..2", "3\n4 5 6\n").reads(&[4.0, 5.0, 6.0]);
    let long = String::from_iter((0..3000).map(|at| format!("{at},{},0\n", at * 2)));
    table(&format!("x,v,w\n{long}"), "--rows 2502..2503 --column v").reads(&[5000.0, 5002.0]);
}

#[test]
fn rows_that_cannot_be_meant_are_refused() {
    for (flags, part) in [
        ("--rows 1..3", "below the header"),
        ("--rows 2..4", "which is line 3"),
        ("--rows 9..", "which is line 3"),
        ("--rows 1..1", "no row of numbers"),
        ("--rows 3..2", "7..120"),
        ("--rows 0..2", "7..120"),
        ("--rows 2", "7..120"),
        ("--rows 3..3,2..2", "7..120"),
        ("--rows 2..3 --header 2", "above the rows"),
        ("--rows 2..3 --table 1", "--table"),
        ("--rows 2..3 --format list", "a flag for tables"),
        ("--rows 2..3 --format json", "not valid JSON"),
    ] {
        table("x,height\n0,5\n1,7\n", flags).refuses(&[part]);
    }
}

fn clutter() -> impl Strategy<Value = Vec<&'static str>> {
    vec(select(vec!["", "Total,9", "1;2;3", "\"open", "{End}", "7 8", "a,b,c", "# x", "4,4"]), 0..6)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn nothing_around_the_rows_matters(
        (above, below) in (clutter(), clutter()),
        rows in vec((select(vec!["1", "20", "Total", "Outlet", "Max", "#3", "n:", ""]), -50..3000i64), 1..6),
        delimiter in select(vec![",", ";", "\t"]),
        line_end in select(vec!["\n", "\r\n", "\r"]),
    ) {
        let data = Vec::from_iter(rows.iter().map(|(label, height)| format!("{label}{delimiter}{height}")));
        let lines = above.iter().copied().chain(data.iter().map(String::as_str)).chain(below);
        let text = Vec::from_iter(lines).join(line_end);
        let flags = format!("--column 2 --rows {}..{}", above.len() + 1, above.len() + rows.len());
        prop_assert_eq!(table(&text, &flags).row(), Vec::from_iter(rows.iter().map(|row| row.1 * 1_000_000)));
    }
}

#[test]
fn columns_of_numbers_are_never_hinted_into_one_row() {
    for text in [
        "0 5.5\n10 2.5\n20 3.5\n",
        "0.5 5\n10 2\n20 3\n",
        "0\t5\r\n10\t2\r\n20\t3\r\n",
        "100 5\n110 2\n120 3\n",
        "0;5\n10;2\n20;3\n",
        "# x z\n0 5\n10 2\n20 3\n",
        "x y w\n0 5 1\n10 2 1\n20 3 1\n",
        "9 5\n10 NA\n20 3\n",
    ] {
        for flags in ["", "--decimals 6"] {
            let hint = piped(&format!("water {flags}"), text).refuses(&["--column"]).stderr;
            assert!(!["--no-count", "--decimals"].iter().any(|flag| hint.contains(flag)));
        }
        let heights = if text.contains("NA") { &[5.0, 3.0][..] } else { &[5.0, 2.0, 3.0] };
        piped("level --json --column 2 --skip-missing", text.replace(".5", ".0")).reads(heights);
    }
    piped("water", "0,5.5\n10,2.5\n").refuses(&["--column", "--format list"]);
    piped("water", "3 5\n2 4\n").refuses(&["--column", "--format contest"]);
    piped("water --format contest", "3 5\n2 4\n").prints(2);
    for (text, format) in [("0 5\n10 2\n", "contest"), ("0 5.0\n10 2\n", "list")] {
        piped("level --no-count", text).refuses(&["--column", &format!("--format {format}")]);
        piped(&format!("level --json --no-count --format {format}"), text)
            .reads(&[0.0, 5.0, 10.0, 2.0]);
    }
    piped("water --no-count", "3\n0 5\n10 2\n20 4\n").refuses(&["--column"]);
    piped("water", "4\n1.5 2\n3 4\n").refuses(&["--column", "--decimals"]);
    piped("water", "1 2 3 4 5\n6 7 8 9 10\n").refuses(&["--column", "--no-count"]);
    assert_eq!(piped("water", "4\n3 1\n2 4\n").prints(3).stderr, "");
}

#[test]
fn r_leaves_its_row_names_unnamed() {
    let frames = [
        ["x height note", "0 5 a", "10 2 b", "20 6 c"],
        ["height note code", "5 a d", "2 b e", "6 c f"],
        ["site x height", "a 0 5", "b 10 2", "c 20 6"],
        ["height x", "5 0", "2 10", "6 20"],
        ["height kind", "5 a", "2 b", "6 c"],
        ["x height kind y", "0 5 a 1", "10 2 b 1", "20 6 c 1"],
        ["x height kind code", "0 5 a d", "10 2 b e", "20 6 c f"],
        ["x height kind", "0 5 a", "10 2 b", "20 6 c"],
    ];
    for (frame, row_names) in frames.iter().flat_map(|frame| {
        [["1", "2", "3"], ["P1", "P2", "P3"], ["7", "3", "12"]].map(|names| (frame, names))
    }) {
        for (delimiter, quote) in
            ["\t", " ", ";", ","].into_iter().flat_map(|d| [(d, "\""), (d, "")])
        {
            let quoted = |cell: &str| format!("{quote}{cell}{quote}");
            let cells = |line: &str| {
                let cell = |cell: &str| cell.parse().map_or(quoted(cell), |n: u8| n.to_string());
                Vec::from_iter(line.split(' ').map(cell)).join(delimiter)
            };
            let rows = frame[1..].iter().zip(row_names);
            let rows =
                rows.map(|(row, name)| format!("{}{delimiter}{}\n", quoted(name), cells(row)));
            let text = format!("{}\n{}", cells(frame[0]), String::from_iter(rows));
            let ran = table(&text, "--column height");
            if quote.is_empty() && ran.code == Some(2) {
                continue;
            }
            assert_eq!(ran.row(), [5_000_000, 2_000_000, 6_000_000], "{text}");
        }
    }
    for text in [
        "x\theight\tnote\nP1\t0\t5\ta\nP2\t10\t2\tb\n",
        "x\theight\nP1\t0\t5\nP2\t10\t2\n",
        "\"height\"\n\"a\"\t5\n\"b\"\t2\n",
        "x\theight\n1\t5\twet\n2\t2\tdry\n",
        "id\theight\tx\n1\t5\t0\t\n2\t2\t9\t\n",
    ] {
        table(text, "--column height").reads(&[5.0, 2.0]);
    }
    table("id\theight\tcode\nP1\t5\t7\twet\nP2\t2\t8\tdry\n", "--column height")
        .refuses(&["no header"]);
}

#[test]
fn an_unused_distance_is_pointed_out() {
    let road = "id,Chainage (m),elevation\n1,0,5\n2,40,2\n3,45,4\n";
    piped("drain --format csv", road).prints(2).mentions(&["`Chainage (m)`", "--distance 2"]);
    for flags in ["--distance 2", "--column 2"] {
        assert!(!piped(&format!("drain {flags}"), road).stderr.contains("not used"));
    }
}

#[test]
fn a_no_data_mark_is_asked_about() {
    for mark in ["-9999", "-32768", "-9999.9", "-99.9", "9999"] {
        let (text, value) = (format!("height\n5.25\n{mark}\n4\n"), mark.parse().unwrap());
        let flag = format!("--no-data {mark}");
        table(&text, "--skip-missing").refuses(&[&flag, "--no-data none"]);
        table(&text, &flag).reads(&[5.25, 4.0]).mentions(&["skipped 1"]);
        table(&text, "--no-data none").reads(&[5.25, value, 4.0]);
    }
    for (command, text) in [
        ("water", "[5, -9999, 4]"),
        ("water --no-count", "5\n-9999\n4\n"),
        ("water", r#"{"z": [5, -9999.0, 4]}"#),
    ] {
        piped(command, text).refuses(&["--no-data -9999"]);
        piped(&format!("{command} --no-data -9999"), text).prints(0);
        piped(&format!("{command} --no-data none"), text).prints(10003);
    }
    piped("build", "[5, -9999, 4]").refuses(&["--no-data -9999"]);
    piped("build --no-data -9999", "[5, -9999, 4]").prints(5);
    table("x;height\n0;5,5\n1;-9999,00\n2;M\n3;4\n", "--no-data -9999 --no-data M")
        .reads(&[5.5, 4.0]);
    for mark in ["-3.4028235e38", "-3.402823466E+38"] {
        let (text, flag) = (format!("height\n5.25\n{mark}\n4\n"), format!("--no-data {mark}"));
        table(&text, "").refuses(&[&flag]);
        table(&text, &flag).reads(&[5.25, 4.0]);
    }
    table("height\n-950\n-999\n-1010\n", "").reads(&[-950.0, -999.0, -1010.0]);
    table("height\n120\n999\n650\n", "").reads(&[120.0, 999.0, 650.0]);
    assert_eq!(piped("water", "[5, -9998, -99.99, 9999]").prints("10107.99").stderr, "");
}

#[test]
fn any_of_many_tables_can_be_picked() {
    let one = |at: usize| {
        let rows = String::from_iter((0..2 + at * at % 90).map(|x| format!("{x},{at}\n")));
        format!("Run,{at}\n\nx,height\n{rows}\n")
    };
    let desk = Desk::with("t.csv", String::from_iter((1..=200).map(one)));
    for at in [1, 2, 3, 8, 137, 200] {
        desk.run(&format!("level t.csv --json --table {at}"))
            .reads(&vec![at as f64; 2 + at * at % 90]);
    }
    desk.run("level t.csv --table 201").refuses(&["holds 200 tables"]);
}
