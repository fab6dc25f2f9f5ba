//! The statement. It is written once, in TeX, and the web page is made from that.

use crate::model::template;
use crate::model::text::counted;
use crate::package::bounds::PackageBounds;
use crate::package::contents::Contents;
use crate::problem::Sample;

/// All the TeX that our statements use outside formulas, and what it is in HTML.
const MARKUP: [(&str, &str); 8] = [
    (r"\begin{Input}", "<h2>Input</h2><p>"),
    (r"\begin{Output}", "<h2>Output</h2><p>"),
    (r"\end{Input}", ""),
    (r"\end{Output}", ""),
    (r"\begin{itemize}", "<ul>"),
    (r"\item ", "<li>"),
    (r"\end{itemize}", "</ul><p>"),
    ("\n\n", "\n<p>"),
];

/// And all that they use inside.
const SYMBOLS: [(&str, &str); 8] = [
    ("_1", "<sub>1</sub>"),
    ("_i", "<sub><var>i</var></sub>"),
    ("_n", "<sub><var>n</var></sub>"),
    ("^{", "<sup>"),
    ("}", "</sup>"),
    (r"\le", "≤"),
    (r"\dots", "…"),
    (r"\,", "\u{202f}"),
];

pub struct StatementWriter<'a> {
    pub contents: &'a Contents,
    pub bounds: PackageBounds,
}

impl StatementWriter<'_> {
    pub fn tex(&self) -> String {
        format!("\\problemname{{{}}}\n\n{}", self.contents.title, self.body())
    }

    /// One file, with no script and nothing to fetch.
    pub fn html(&self, seconds: f64, samples: &[Sample]) -> String {
        let prose = MARKUP.iter().fold(self.body(), |text, (tex, html)| text.replace(tex, html));
        let parts = prose.split('$').enumerate();
        let body = parts.map(|(at, part)| if at % 2 == 1 { formula(part) } else { part.into() });
        let rows = samples.iter().map(|Sample { input, output }| {
            let answer = output.as_deref().unwrap_or_default();
            format!("<tr><td><pre>{input}</pre><td><pre>{answer}</pre>\n")
        });
        let words = [
            ("title", self.contents.title.into()),
            ("time", counted(seconds, "second")),
            ("body", body.collect::<String>().replace("<p><h2>", "<h2>")),
            ("samples", rows.collect()),
        ];
        template::fill(include_str!("../files/statement.html"), &words)
    }

    fn body(&self) -> String {
        let (contents, bounds) = (self.contents, self.bounds);
        let story = match contents.example {
            (row, example) if bounds.allows(row) => format!("{}\n{example}", contents.story),
            _ => contents.story.into(),
        };
        let words = [
            ("story", story),
            ("columns", contents.columns.into()),
            ("max_n", in_tex(bounds.max_n as i64)),
            ("low", in_tex(bounds.low)),
            ("high", in_tex(bounds.high)),
        ];
        template::fill(include_str!("../files/statement.tex"), &words)
    }
}

fn formula(tex: &str) -> String {
    let (mut html, mut rest) = (String::new(), tex);
    while let Some(first) = rest.chars().next() {
        let symbol = SYMBOLS.iter().find(|(symbol, _)| rest.starts_with(symbol));
        match (symbol, first) {
            (Some((_, shown)), _) => html += shown,
            (None, '-') => html.push('−'),
            (None, 'a'..='z') => html += &format!("<var>{first}</var>"),
            (None, _) => html.push(first),
        }
        rest = &rest[symbol.map_or(first.len_utf8(), |(symbol, _)| symbol.len())..];
    }
    format!("<span>{html}</span>")
}

/// `10^{9}`, or `2\,500\,000`.
fn in_tex(number: i64) -> String {
    fn grouped(size: u64) -> String {
        match size / 1000 {
            0 => size.to_string(),
            thousands => format!("{}\\,{:03}", grouped(thousands), size % 1000),
        }
    }
    let (sign, size) = (if number < 0 { "-" } else { "" }, number.unsigned_abs());
    match size.checked_ilog10() {
        Some(power @ 4..) if size == 10u64.pow(power) => format!("{sign}10^{{{power}}}"),
        Some(4..) => format!("{sign}{}", grouped(size)),
        _ => number.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::row_problem::RowProblem;
    use strum::VariantArray;

    #[test]
    fn numbers_are_easy_to_read() {
        assert_eq!(
            [9999, -10_000, 12_345, -2_000_005].map(in_tex),
            ["9999", "-10^{4}", r"12\,345", r"-2\,000\,005"]
        );
        assert_eq!(
            formula(r"-10^{4} \le h_i"),
            "<span>−10<sup>4</sup> ≤ <var>h</var><sub><var>i</var></sub></span>"
        );
    }

    #[test]
    fn no_tex_is_left_in_a_page() {
        for contents in RowProblem::VARIANTS.iter().filter_map(|&problem| Contents::of(problem)) {
            let bounds = PackageBounds::new(12_345, 0..=1_000_000).unwrap();
            let page = StatementWriter { contents: &contents, bounds }.html(1.0, &[]);
            let (_, body) = page.split_once("</style>").unwrap();
            assert!(body.contains("For example"));
            assert!(!body.contains(['\\', '$', '{', '}', '_', '^']), "{body}");
        }
    }
}
