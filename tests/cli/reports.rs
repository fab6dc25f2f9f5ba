//! `--explain`, `--plot` and `--output`.

use crate::{Desk, Ran, contest_text, noise, piped};

const PROBLEMS: [&str; 7] = [
    "build",
    "drain",
    "level",
    "water",
    "solve --move both:range:1000000000 --goal equal",
    "solve --move raise:range --goal strictly-unimodal",
    "solve --move lower:2",
];

fn awkward_rows() -> Vec<Vec<i64>> {
    let extremes = Vec::from_iter(noise(40).map(|pick| [i64::MIN, i64::MAX, 0][pick as usize % 3]));
    let zigzag = Vec::from_iter(noise(300).enumerate().map(|(at, value)| value * (at as i64 % 2)));
    vec![
        vec![],
        vec![7],
        vec![0; 3],
        vec![-3, -3],
        vec![3, -1, 4],
        extremes,
        zigzag,
        noise(300).map(|value| value << 32).collect(),
        noise(100_000).collect(),
    ]
}

fn suited(problem: &str, row: &[i64]) -> String {
    contest_text(&Vec::from_iter(
        row.iter().map(|&height| if problem == "build" { height & i64::MAX } else { height }),
    ))
}

#[test]
fn an_explanation_fits_the_screen() {
    for row in awkward_rows() {
        for problem in PROBLEMS.into_iter().chain(["drain --min-slope 1:3"]) {
            for width in [30, 60, 80, 200] {
                let desk = Desk::new();
                let ran = Ran::of(
                    desk.command(&format!("{problem} --explain")).env("COLUMNS", width.to_string()),
                    suited(problem, &row).as_bytes(),
                );
                let lines = Vec::from_iter(ran.stdout.lines());
                let fits =
                    lines.len() < 100 && lines.iter().all(|line| line.chars().count() <= width);
                assert!(
                    ran.code == Some(0) && fits && !ran.stdout.contains('\x1b'),
                    "{problem} at {width}:\n{}{}",
                    ran.stdout,
                    ran.stderr
                );
            }
        }
    }
}

#[test]
fn a_lone_spike_and_pit_show_in_a_wide_row() {
    let mut row = vec![50; 100_000];
    (row[30_000], row[70_000]) = (100, 0);
    let Ran { stdout, .. } = piped("water --explain", contest_text(&row));
    let count = |label: &str, glyph| {
        stdout.lines().find(|line| line.contains(label)).unwrap().matches(glyph).count()
    };
    assert_eq!((count(" 100 ┤", '░'), count(" 10 ┤", '~')), (1, 1), "{stdout}");
}

#[test]
fn pictures_are_well_formed_and_small() {
    for row in awkward_rows() {
        for problem in PROBLEMS {
            let desk = Desk::with("in", suited(problem, &row));
            let answer = desk.run(&format!("{problem} in")).stdout;
            for name in ["p.svg", "p.html"] {
                desk.run(&format!("{problem} in --plot {name}")).prints(answer.trim());
                let picture = desk.read(name);
                assert!(
                    picture.len() < 1_000_000
                        && picture.contains(&answer.trim().replace("-1", "cannot be done"))
                        && !picture.contains("NaN")
                );
                assert_eq!(picture.contains("Binned"), row.len() > 300);
            }
            roxmltree::Document::parse(&desk.read("p.svg")).unwrap();
        }
    }
}

/// The texts of the picture that `arguments` draw.
fn svg_texts(desk: &Desk, arguments: &str) -> Vec<String> {
    assert_eq!(desk.run(&format!("{arguments} --plot p.svg")).code, Some(0));
    let svg = desk.read("p.svg");
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.filter_map(|node| node.text().map(String::from)).collect()
}

#[test]
fn a_quiz_draws_the_question_and_not_the_answer() {
    let desk = Desk::with("in", "5\n411 102 350 77 300\n");
    for problem in PROBLEMS {
        let answer = desk.run(&format!("{problem} in")).stdout;
        let texts = svg_texts(&desk, &format!("{problem} in --quiz"));
        assert!(texts[0].ends_with('?') && texts[1].contains("Goal:"), "{texts:?}");
        let words = texts.join(" ").replace(',', "");
        let words = Vec::from_iter(words.split([' ', '.']));
        for secret in [answer.trim(), "step", "steps", "broken", "raised", "→", "cannot"] {
            assert!(!words.contains(&secret), "{secret} in {texts:?}");
        }
    }
    desk.run("drain in --quiz").refuses(&["--plot"]);
}

#[test]
fn a_legend_lists_only_what_is_drawn() {
    let desk = Desk::new();
    for (row, is_wet) in [("1,2,1", false), ("2,1,2", true)] {
        let texts = svg_texts(&desk, &format!("drain --heights {row}")).join(" ");
        let explained = desk.run(&format!("drain --heights {row} --explain")).stdout;
        for text in [texts, explained] {
            let listed = ["kept", "broken", "water before"].map(|name| text.contains(name));
            assert_eq!(listed, [true, is_wet, is_wet], "{text}");
        }
    }
}

#[test]
fn a_survey_with_walls_has_its_unit_and_its_deepest_cut() {
    let stations = "0,3000\n2,3000\n2,1000\n5,1000\n5,2500\n9,2500\n";
    for (header, area, depth) in [
        ("x (m),z [m]", " m²", " m"),
        ("x_feet,z_ft", " ft²", " ft"),
        ("x (m),z (above datum)", "", ""),
    ] {
        let desk = Desk::with("in.csv", format!("{header}\n{stations}"));
        let texts = svg_texts(&desk, "drain in.csv --distance 1 --column 2 --outlet right");
        assert_eq!(texts[0], format!("drain: a cut area of 6,000{area}"));
        assert!(texts.contains(&format!("deepest cut 1,500{depth}")), "{texts:?}");
        assert!(!desk.read("p.svg").contains("NaN"));
    }
}

#[test]
#[cfg(unix)]
fn names_and_headers_stay_text() {
    let desk = Desk::with("<i>&@@data@@.csv", "=1+1;@x\u{1},</script><b>height\n0,2\n1,1\n2,2\n");
    desk.run("drain <i>&@@data@@.csv --distance 1 --column 2 --plot p.svg --output o.csv")
        .prints("0.5");
    desk.run("drain <i>&@@data@@.csv --distance 1 --column 2 --plot p.html").prints("0.5");
    let (svg, html) = (desk.read("p.svg"), desk.read("p.html"));
    let document = roxmltree::Document::parse(&svg).unwrap();
    assert!(document.descendants().any(|node| node.text() == Some("</script><b>height")));
    assert!(
        html.contains("&lt;i&gt;&amp;@@data@@.csv")
            && html.contains("&lt;/script&gt;&lt;b&gt;height")
            && !html.contains("<b>height")
    );
    assert!(desk.read("o.csv").starts_with("\u{feff}position,'=1+1;'@x\u{fffd},"));
}

#[test]
fn a_spreadsheet_has_a_row_for_each_column() {
    let desk = Desk::with("start", "[1, 1, 1]");
    for (arguments, table) in [
        (
            "drain",
            "position,height,final_height,cut,water_depth\n1,3,3,0,0\n2,0.5,0.5,0,1.5\n3,2,0.5,1.5,0\n",
        ),
        ("water", "position,height,water_depth\n1,3,0\n2,0.5,1.5\n3,2,0\n"),
        ("level", "position,height\n1,3\n2,0.5\n3,2\n"),
        ("build --from start", "position,height,final_height\n1,1,3\n2,1,0.5\n3,1,2\n"),
    ] {
        desk.run(&format!("{arguments} --heights 3,0.5,2 --output o.csv"));
        assert_eq!(desk.read("o.csv"), table);
    }
}

#[test]
fn nothing_is_lost_to_a_bad_target() {
    let desk = Desk::with("in.csv", "1\n2\n");
    desk.run("drain in.csv --output ./in.csv").refuses(&["overwrite the input"]);
    desk.run("drain in.csv --plot p.png").refuses(&["p.png", ".svg or .html"]);
    desk.run("drain in.csv --plot absent/p.svg").refuses(&["does not exist"]);
    desk.run("drain --heights x --output in.csv").refuses(&["`x`"]);
    #[cfg(target_os = "linux")]
    {
        let redirected = desk
            .command("drain --no-count --output in.csv")
            .stdin(std::fs::File::open(desk.path("in.csv")).unwrap())
            .output();
        assert_eq!(redirected.unwrap().status.code(), Some(2));
    }
    assert_eq!(
        (desk.read("in.csv").as_str(), desk.path("").read_dir().unwrap().count()),
        ("1\n2\n", 1)
    );
}
