//! Turns a statement in TeX into HTML: Kattis's problem.tex, Polygon's olymp.sty, or an article.

use std::collections::HashMap;

use html_escape::encode_text;

use super::formulas::formula_at;

/// Groups inside one another, and macros that use one another, are followed this far.
const DEEPEST: usize = 30;
/// What macros may add in all, since a few that double each other would fill the memory.
const MOST_EXPANDED: usize = 1 << 16;

/// The headings of olymp.sty.
const HEADINGS: [(&str, &str); 11] = [
    ("InputFile", "Input"),
    ("OutputFile", "Output"),
    ("Constraints", "Constraints"),
    ("Example", "Examples"),
    ("Examples", "Examples"),
    ("Note", "Notes"),
    ("Notes", "Notes"),
    ("Explanation", "Notes"),
    ("Explanations", "Notes"),
    ("Scoring", "Notes"),
    ("Interaction", "Interaction"),
];

/// Commands whose arguments are not shown, with how many each has.
const UNSEEN: [(&str, usize); 14] = [
    ("illustration", 3),
    ("epigraph", 2),
    ("setlength", 2),
    ("includegraphics", 1),
    ("documentclass", 1),
    ("usepackage", 1),
    ("vspace", 1),
    ("hspace", 1),
    ("label", 1),
    ("caption", 1),
    ("author", 1),
    ("date", 1),
    ("href", 1),
    ("textcolor", 1),
];

#[derive(Default)]
pub struct TexPage {
    pub html: String,
    /// The files that `\exmpfile` names: an input and its output.
    pub sample_files: Vec<(String, String)>,
    macros: HashMap<String, String>,
    expanded: usize,
    depth: usize,
}

impl TexPage {
    pub fn of(tex: &str) -> Self {
        let mut page = Self::default();
        page.text(tex);
        page
    }

    fn text(&mut self, mut rest: &str) {
        if self.depth == DEEPEST {
            return;
        }
        self.depth += 1;
        while let Some(first) = rest.chars().next() {
            if let Some((tex, length)) = formula_at(rest) {
                self.formula(tex);
                rest = &rest[length..];
                continue;
            }
            let ligatures = [("---", "—"), ("--", "–"), ("``", "\""), ("''", "\""), ("`", "'")];
            if let Some((typed, shown)) = ligatures.iter().find(|one| rest.starts_with(one.0)) {
                self.html += shown;
                rest = &rest[typed.len()..];
                continue;
            }
            let switch = ["{\\tt", "{\\ttfamily"].map(|start| rest.starts_with(start));
            if switch.contains(&true) {
                self.element("code", group(&mut rest));
                continue;
            }
            rest = &rest[first.len_utf8()..];
            match first {
                '\\' => self.command(&mut rest),
                '%' => rest = rest.find('\n').map_or("", |end| after_comment(&rest[end..])),
                '\n' if rest.trim_start_matches([' ', '\t']).starts_with('\n') => {
                    self.html += "<p>"
                }
                '{' | '}' => {}
                '~' => self.html.push(' '),
                '&' => self.html += " | ",
                '<' => self.html += "&lt;",
                _ => self.html.push(first),
            }
        }
        self.depth -= 1;
    }

    fn formula(&mut self, tex: &str) {
        let mut tex = tex.to_owned();
        // A second pass is for a macro that another has brought in.
        for _ in 0..2 {
            let mut pieces = tex.split('\\');
            let mut whole = pieces.next().unwrap_or("").to_owned();
            for mut piece in pieces {
                let name = name(&mut piece);
                whole += &self.expansion(name).unwrap_or_else(|| format!("\\{name}"));
                whole += piece;
            }
            tex = whole;
        }
        self.html += &format!("<var>{}</var>", encode_text(&tex));
    }

    fn expansion(&mut self, name: &str) -> Option<String> {
        let body = self.macros.get(name).filter(|_| self.expanded < MOST_EXPANDED)?;
        self.expanded += body.len() + 1;
        Some(body.clone())
    }

    fn element(&mut self, tag: &str, tex: &str) {
        self.html += &format!("<{tag}>");
        self.text(tex.trim_start_matches("\\ttfamily ").trim_start_matches("\\tt "));
        self.html += &format!("</{tag}>");
    }

    fn command(&mut self, rest: &mut &str) {
        let name = name(rest);
        if let Some(body) = self.expansion(name) {
            return self.text(&body);
        }
        if let Some((_, heading)) = HEADINGS.iter().find(|one| one.0 == name) {
            return self.element("h2", heading);
        }
        if let Some(&(_, count)) = UNSEEN.iter().find(|one| one.0 == name) {
            return (0..count).for_each(|_| _ = group(rest));
        }
        match name {
            "" => self.symbol(rest),
            "begin" => self.environment(group(rest), rest),
            "end" => {
                group(rest);
                self.html += "<p>";
            }
            "problemname" | "title" => self.element("h1", group(rest)),
            "section" | "subsection" | "subsubsection" | "paragraph" => {
                self.element("h2", group(rest));
            }
            "texttt" | "t" => self.element("code", group(rest)),
            "item" | "par" => self.html += "<p>",
            "ldots" | "dots" => self.html += "…",
            "textbackslash" => self.html += "\\",
            "verb" => {
                let mut inside = rest.chars();
                let split = inside.next().and_then(|fence| inside.as_str().split_once(fence));
                let (code, after) = split.unwrap_or(("", ""));
                self.html += &format!("<code>{}</code>", encode_text(code));
                *rest = after;
            }
            "newcommand" | "renewcommand" | "providecommand" | "def" => self.define(rest),
            "exmp" => {
                for heading in ["Sample input", "Sample output"] {
                    let sample = group(rest).trim_start_matches('%').trim_end_matches('%');
                    let plain = |text: String, c| text.replace(&format!("\\{c}"), &format!("{c}"));
                    let sample = "#$%&_{}".chars().fold(sample.replace('~', " "), plain);
                    self.html += &format!("<h2>{heading}</h2><pre>{}</pre>", encode_text(&sample));
                }
            }
            "exmpfile" => self.sample_files.push((group(rest).into(), group(rest).into())),
            // Any other only styles its argument, which is read as text.
            _ => {}
        }
    }

    /// After a backslash that no letter follows.
    fn symbol(&mut self, rest: &mut &str) {
        let mut after = rest.chars();
        match after.next() {
            Some('\\') => self.html += "<br>",
            Some('$') => self.html += "\\$",
            Some('&') => self.html += "&amp;",
            Some(c @ ('#' | '%' | '_' | '{' | '}')) => self.html.push(c),
            Some(',' | ' ' | ';' | '\n') => self.html.push(' '),
            _ => {}
        }
        *rest = after.as_str();
    }

    fn define(&mut self, rest: &mut &str) {
        let defined = match rest.strip_prefix('\\') {
            Some(after) => {
                *rest = after;
                name(rest)
            }
            None => group(rest).trim_start_matches('\\'),
        };
        *rest = rest.trim_start_matches(|c: char| c == '#' || c.is_ascii_digit());
        let body = group(rest);
        if !body.contains('#') {
            self.macros.insert(defined.into(), body.into());
        }
    }

    fn environment(&mut self, name: &str, rest: &mut &str) {
        let mut body = || {
            let (body, after) = rest.split_once(&format!("\\end{{{name}}}")).unwrap_or((rest, ""));
            *rest = after;
            body
        };
        match name.trim_end_matches('*') {
            "verbatim" | "Verbatim" | "lstlisting" | "alltt" => {
                let (_, lines) = body().split_once('\n').unwrap_or_default();
                self.html += &format!("<pre>{}</pre>", encode_text(lines));
            }
            "figure" | "wrapfigure" | "tikzpicture" | "comment" => _ = body(),
            "equation" | "align" | "displaymath" | "gather" => {
                self.formula(&body().replace('&', ""))
            }
            "problem" => {
                self.element("h1", group(rest));
                for label in ["Input file", "Output file", "Time limit", "Memory limit"] {
                    self.element("p", &format!("{label}: {}", group(rest)));
                }
            }
            "tabular" | "minipage" => _ = group(rest),
            _ => {
                skip_options(rest);
                self.html += "<p>";
            }
        }
    }
}

/// A comment takes its line end with it, unless a blank line follows.
fn after_comment(rest: &str) -> &str {
    if rest[1..].starts_with('\n') { rest } else { &rest[1..] }
}

fn name<'a>(rest: &mut &'a str) -> &'a str {
    let end = rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len());
    let (name, after) = rest.split_at(end);
    *rest = after;
    name
}

fn skip_options(rest: &mut &str) {
    let line = rest.split('\n').next().filter(|_| rest.starts_with('['));
    *rest = &rest[line.and_then(|line| line.find(']')).map_or(0, |end| end + 1)..];
}

/// Takes the next argument in braces. It is empty if there is none.
fn group<'a>(rest: &mut &'a str) -> &'a str {
    *rest = rest.trim_start_matches('*');
    skip_options(rest);
    let Some(inside) = rest.trim_start_matches([' ', '\n', '%']).strip_prefix('{') else {
        return "";
    };
    let (mut depth, mut characters) = (0, inside.char_indices());
    while let Some((at, c)) = characters.next() {
        match c {
            '\\' => _ = characters.next(),
            '{' => depth += 1,
            '}' if depth > 0 => depth -= 1,
            '}' => {
                *rest = &inside[at + 1..];
                return &inside[..at];
            }
            _ => {}
        }
    }
    *rest = "";
    inside
}
