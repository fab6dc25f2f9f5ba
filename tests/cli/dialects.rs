//! One row written in every dialect reads back the same, and no bytes upset a reader.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::{Desk, piped, seeded};

/// Hundredths, with the given decimal mark and thousands separator.
fn spell(hundredths: i64, (mark, thousands): (&str, &str)) -> String {
    let (sign, size) = (if hundredths < 0 { "-" } else { "" }, hundredths.abs());
    let whole = match size / 100 {
        whole @ 1000.. => format!("{}{thousands}{:03}", whole / 1000, whole % 1000),
        whole => whole.to_string(),
    };
    format!("{sign}{whole}{mark}{:02}", size % 100)
}

fn encode(text: &str, encoding: usize, is_gzipped: bool) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    let bytes: Vec<u8> = match encoding {
        0 => text.into(),
        1 => marked.into(),
        2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        3 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => encoding_rs::WINDOWS_1252.encode(text).0.into(),
    };
    let gzip = |part: &[u8]| {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(part).unwrap();
        encoder.finish().unwrap()
    };
    if is_gzipped { bytes.chunks(50).flat_map(gzip).collect() } else { bytes }
}

fn rows() -> impl Strategy<Value = Vec<i64>> {
    vec(prop_oneof![-900..900i64, -90_000_000..90_000_000i64], 2..12)
}

fn in_millionths(hundredths: &[i64]) -> Vec<i64> {
    hundredths.iter().map(|height| height * 10_000).collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn tables_read_back(
        row in rows(),
        delimiter in select(vec![",", ", ", ";", "\t", "  "]),
        marks in select(vec![(".", ""), (",", ""), (".", ","), (",", "."), (",", "\u{a0}")]),
        line_end in select(vec!["\n", "\r\n", "\r"]),
        [has_title, has_header, has_note, quotes_all, is_gzipped] in any::<[bool; 5]>(),
        encoding in 0..5usize,
    ) {
        let cell = |text: &str| if quotes_all || text.contains(&delimiter[..1]) { format!("\"{text}\"") } else { text.into() };
        let line = |cells: [&str; 3]| cells.map(cell).join(delimiter);
        let mut lines = Vec::new();
        lines.extend(has_title.then(|| ["Relevé 12".to_owned(), String::new()]).into_iter().flatten());
        lines.extend(has_header.then(|| line(["N°", "Température", "Lieu"])));
        lines.extend(row.iter().enumerate().map(|(at, &height)| line([&at.to_string(), &spell(height, marks), "côté"])));
        lines.extend(has_note.then(|| [String::new(), "Vérifié en 2024".to_owned()]).into_iter().flatten());
        let desk = Desk::with("t.csv", encode(&lines.join(line_end), encoding, is_gzipped));
        let ran = desk.run(if has_header { "level t.csv --json" } else { "level t.csv --json --column 2" });
        prop_assert_eq!(ran.row(), in_millionths(&row), "{:?}", lines);
    }

    #[test]
    fn lists_read_back(
        row in rows(),
        (open, close) in select(vec![("[", "]"), ("h = {", "};"), ("", ""), ("{\"h\": [", "]}"), ("(", ",)")]),
        separator in select(vec![",", ", ", ",\r\n  "]),
        is_gzipped in any::<bool>(),
        encoding in 0..5usize,
    ) {
        let items = Vec::from_iter(row.iter().map(|&height| spell(height, (".", ""))));
        let bytes = encode(&format!("{open}{}{close}", items.join(separator)), encoding, is_gzipped);
        prop_assert_eq!(piped("level --json", bytes).row(), in_millionths(&row));
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn no_bytes_cause_a_panic(
        pieces in vec(prop_oneof![
            1 => vec(any::<u8>(), 1),
            12 => select("1|0|234|-|.|,|,|;|\t| | |\n|\n|\n|\r|\"|[|]|{|}|:|=|e|#|height|x|NA|NaN|Total|(|)|m|\u{a0}|\u{2212}|9223372036854775807".split('|').collect::<Vec<_>>())
                .prop_map(|piece| piece.as_bytes().to_vec()),
        ], 0..40),
        arguments in select(vec![
            "level", "build --no-count --explain", "water --cases --json", "level --format list --skip-missing", "level --format json",
            "level --format table", "drain --column 2 --skip-missing --explain", "drain --distance 1 --min-slope 1% --plot p.svg",
            "level --rows 2..3", "level --rows 2.. --header 1", "level --table 2", "level --header 2 --column 1", "level --header 0", "level --format list --decimal-mark comma", "level --delimiter space --decimals 18 --plot p.html",
        ]),
    ) {
        let ran = piped(arguments, pieces.concat());
        prop_assert!(ran.code == Some(0) || (ran.code == Some(2) && ran.stdout.is_empty() && ran.stderr.contains("help:")), "{:?}", ran);
    }
}

#[test]
fn a_gzip_that_is_cut_short_is_refused() {
    let whole = encode("[1, 2, 3]", 0, true);
    piped("level", &whole[..whole.len() - 3]).refuses(&["cannot read"]);
}
