//! The files that a solution opens for reading.

use super::scan::{self, CodeToken};
use super::source::Source;

const OPENERS: &str = "freopen fopen open ifstream fstream Open OpenFile ReadFile readFileSync \
    createReadStream FileReader FileInputStream File read_to_string";
const WRITERS: &str = "PrintWriter PrintStream FileWriter FileOutputStream";

pub fn opened_for_reading(source: &Source) -> Vec<String> {
    let mut names = Vec::new();
    for code in source.passages() {
        for name in (0..code.len()).filter_map(|at| opened(source, code, at)) {
            if !names.contains(&name) && !name.starts_with("/dev/") {
                names.push(name);
            }
        }
    }
    names
}

/// The file that a call at `at` opens for reading.
fn opened(source: &Source, code: &[CodeToken], at: usize) -> Option<String> {
    // C++ may name the stream first: `ifstream in("a.in")`.
    let is_declaration = code[at].is_any("ifstream fstream") && scan::starts(&code[at..], "_ _ (");
    let open = at + 1 + usize::from(is_declaration);
    let before = &code[at.saturating_sub(3)..at];
    let is_output = match before {
        [_, stream, dot] if dot.is(".") => source.has(&format!("ofstream {}", stream.text)),
        _ => before.iter().any(|token| token.is_any(WRITERS)),
    };
    if !code[at].is_any(OPENERS) || !code.get(open)?.is("(") || is_output {
        return None;
    }
    let mut arguments = scan::items(scan::inside(code, open));
    let name = constant(source, arguments.next()?)?;
    let writes = |token: &CodeToken| {
        token.is_any("out O_WRONLY O_CREATE")
            || token.string().is_some_and(|mode| mode.len() <= 3 && mode.starts_with(['w', 'a']))
    };
    (!arguments.flatten().any(writes) && !name.is_empty()).then_some(name)
}

/// The value of strings and macros for strings, side by side or added.
fn constant(source: &Source, tokens: &[CodeToken]) -> Option<String> {
    let value = |token: &CodeToken| {
        let meaning = source.macros().find(|tokens| tokens.len() == 2 && tokens[0].is(&token.text));
        meaning.map_or(token, |tokens| &tokens[1]).string().map(str::to_owned)
    };
    tokens.iter().filter(|token| !token.is("+")).map(value).collect()
}
