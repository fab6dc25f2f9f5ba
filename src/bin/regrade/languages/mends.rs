//! Changes that are tried on a copy of a source that does not compile.
//!
//! A judge may have another compiler, library or system than this one, and a file may hold several
//! attempts. None of these changes moves a line or alters what the code does.

use std::collections::BTreeMap;

use super::table::Language;
use super::text::scan::{self, Edit, Syntax, Token};
use super::text::source::Source;

pub struct Failed<'a> {
    pub language: &'a Language,
    pub source: &'a Source,
    pub complaint: &'a str,
    /// The function that is judged, or `None` for a whole program.
    pub function: Option<&'a str>,
}

type Mend = fn(&Failed) -> Vec<Edit>;

const REPEATED: &str = "the file defines one name several times, so the last definition is judged";
const MENDS: [(Mend, &str); 10] = [
    (repeated_classes, REPEATED),
    (repeated_functions, REPEATED),
    (windows_headers, "headers that only Windows has were left out"),
    (windows_spellings, "a header's name was respelled, since only Windows takes it as it is"),
    (
        taken_names,
        "a variable was renamed, since this system's C library has its name; your judge's may too",
    ),
    (
        missing_headers,
        "it lacks an #include that this compiler needs, so one was added; your judge's may need it too",
    ),
    (unused_imports, "unused imports that this Java lacks were left out"),
    (underscores, "the variable `_` was renamed, since this Java forbids it; your judge's may too"),
    (outer_modules, "imports from a crate around the file were left out"),
    (unsubmitted, "it does not build whole, so only the part marked for submission is judged"),
];

/// The first change that answers the complaint: the new text, and a note for the user.
pub fn mended(failed: &Failed) -> Option<(String, &'static str)> {
    let mut found = MENDS.iter().map(|(mend, note)| (mend(failed), *note));
    let (edits, note) = found.find(|(edits, _)| !edits.is_empty())?;
    Some((failed.source.with(edits), note))
}

impl Failed<'_> {
    fn says(&self, signs: &str) -> bool {
        signs.split(", ").any(|sign| self.complaint.contains(sign))
    }

    fn is_function(&self) -> bool {
        self.function.is_some()
    }

    fn is_cpp(&self) -> bool {
        self.language.extensions.contains(&"cpp")
    }

    /// The header that the compiler did not find, and the directive that names it.
    fn missing_header(&self) -> Option<(String, &[Token])> {
        self.source.directives.iter().filter(|line| line[0].is("include")).find_map(|line| {
            let header = joined(&line[1..]).trim_matches(['<', '>', '"']).to_owned();
            let is_missing = self.says(&format!(" {header}: No such, '{header}' file not found"));
            (is_missing && !header.is_empty()).then_some((header, &line[..]))
        })
    }

    /// Gives each definition but the last a new name, from there up to the next one.
    fn renumbered<K: Ord>(&self, definitions: impl Iterator<Item = (K, usize)>) -> Vec<Edit> {
        const SIGNS: &str = "redefinition, redeclared, duplicate, already, multiple times, \
            overloaded, conflicting types";
        let (tokens, mut places) = (&self.source.tokens, BTreeMap::<K, Vec<usize>>::new());
        definitions.for_each(|(key, at)| places.entry(key).or_default().push(at));
        let mut edits = BTreeMap::new();
        for places in places.values_mut().filter(|_| self.is_function() && self.says(SIGNS)) {
            places.sort();
            let (name, last) = (&tokens[places[0]].text, places[places.len() - 1]);
            let is_member = |at: usize| at > 0 && tokens[at - 1].is_any(". -> ::");
            for at in (places[0]..last).filter(|&at| tokens[at].is(name) && !is_member(at)) {
                let number = places.partition_point(|&place| place <= at);
                edits.insert(at, tokens[at].becomes(format!("{name}_earlier{number}")));
            }
        }
        edits.into_values().collect()
    }

    /// Blanks the statements, from a keyword to a semicolon, that are of no use here.
    fn without(&self, keyword: &str, is_useless: impl Fn(&[Token]) -> bool) -> Vec<Edit> {
        let tokens = &self.source.tokens;
        let starts = scan::outermost(tokens).filter(|&at| tokens[at].is(keyword));
        let statements = starts.filter_map(|at| tokens[at..].split_inclusive(|t| t.is(";")).next());
        statements.filter(|statement| is_useless(statement)).flatten().map(Token::blanked).collect()
    }
}

fn joined(tokens: &[Token]) -> String {
    tokens.iter().map(|token| token.text.as_str()).collect()
}

fn repeated_classes(failed: &Failed) -> Vec<Edit> {
    let tokens = &failed.source.tokens;
    let is_definition = |&at: &usize| {
        matches!(&tokens[at..], [keyword, _, next, ..]
            if keyword.is_any("class struct") && next.is_any("{ : extends implements"))
    };
    let starts = scan::outermost(tokens).filter(is_definition);
    failed.renumbered(starts.map(|at| (&tokens[at + 1].text, at + 1)))
}

fn repeated_functions(failed: &Failed) -> Vec<Edit> {
    let tokens = &failed.source.tokens;
    let can_overload = failed.is_cpp() || failed.source.syntax == Syntax::Java;
    let definitions = (failed.language.functions)(failed.source).into_iter().filter_map(|one| {
        let body = one.body.first()?.at;
        let at = tokens.iter().rposition(|token| token.at < body && token.is(&one.name))?;
        let types = one.parameters.iter().map(|parameter| scan::spelled(&parameter.spelling));
        Some(((Vec::from_iter(types.filter(|_| can_overload)), one.scope, one.name), at))
    });
    failed.renumbered(definitions)
}

fn windows_headers(failed: &Failed) -> Vec<Edit> {
    let is_known = |header: &str| {
        let mut known = "windows.h conio.h intrin.h tchar.h stdafx.h pch.h".split(' ');
        known.any(|known| header.eq_ignore_ascii_case(known))
    };
    let line = failed.missing_header().filter(|(header, _)| is_known(header));
    line.into_iter().flat_map(|(_, line)| line).map(Token::blanked).collect()
}

/// Such as `<Bits\stdc++.h>`.
fn windows_spellings(failed: &Failed) -> Vec<Edit> {
    let line = failed.missing_header().filter(|(_, line)| line[1].is("<"));
    let respelled = |token: &Token| {
        let text = token.text.to_lowercase().replace('\\', "/");
        (text != token.text).then(|| token.becomes(text))
    };
    line.into_iter().flat_map(|(_, line)| line).filter_map(respelled).collect()
}

/// Unix declares these beside the standard's names, and Codeforces' Windows does not.
fn taken_names(failed: &Failed) -> Vec<Edit> {
    let source = failed.source;
    let is_taken = |token: &&Token| {
        token.is_any("y0 y1 yn j0 j1 jn index rindex gamma link pipe sync dup pause nice")
            && failed.complaint.lines().any(|line| {
                line.contains("as different kind")
                    && line.split(|c: char| !c.is_alphanumeric()).any(|word| token.is(word))
            })
    };
    let tokens = source.tokens.iter().chain(source.macros().flatten());
    tokens.filter(is_taken).map(|token| token.becomes(format!("{}_", token.text))).collect()
}

/// Which standard headers include which others differs from one library and version to the next.
fn missing_headers(failed: &Failed) -> Vec<Edit> {
    const SIGNS: &str = "was not declared, not a member of, does not name a type, incomplete type, \
        undeclared identifier, no member named, no template named";
    const HEADER: &str = "#include <bits/stdc++.h>\n#line 1\n";
    let lacks_it = !failed.is_function() && !failed.source.text.contains("bits/stdc++.h");
    Vec::from_iter(
        (failed.is_cpp() && lacks_it && failed.says(SIGNS)).then(|| (0..0, HEADER.into())),
    )
}

/// An editor adds these by mistake, and Java 8 had many packages that later ones hide.
fn unused_imports(failed: &Failed) -> Vec<Edit> {
    let source = failed.source;
    failed.without("import", |statement| {
        let [_, .., last, _] = statement else { return false };
        let path = joined(&statement[1..]);
        let uses = source.tokens.iter().filter(|token| token.is(&last.text)).count();
        source.syntax == Syntax::Java
            && last.is_word()
            && uses == 1
            && failed.says(path.trim_start_matches("static"))
    })
}

fn underscores(failed: &Failed) -> Vec<Edit> {
    let is_refused = failed.source.syntax == Syntax::Java && failed.says("'_' is a keyword");
    let tokens = failed.source.tokens.iter().filter(|token| is_refused && token.is("_"));
    tokens.map(|token| token.becomes("$_".into())).collect()
}

/// A file from a crate of solutions takes its `Solution` from there. The harness supplies one.
fn outer_modules(failed: &Failed) -> Vec<Edit> {
    failed.without("use", |statement| {
        matches!(statement, [_, root, .., last, _]
            if failed.is_function() && root.is_any("crate super") && last.is_any("Solution *"))
    })
}

/// An editor's plug-in submits only what it has marked. The rest is a driver, which may need the
/// plug-in's own library or the project around the file.
fn unsubmitted(failed: &Failed) -> Vec<Edit> {
    let text = &failed.source.text;
    let part = failed.function.and_then(|name| failed.source.submitted(name));
    let outside = part.into_iter().flat_map(|part| [0..part.start, part.end..text.len()]);
    outside.map(|bytes| (bytes.clone(), text[bytes].matches('\n').collect())).collect()
}
