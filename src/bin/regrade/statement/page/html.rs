//! Reduces HTML to blocks, and finds the statement among a page's menus and sidebars.

use std::mem::take;
use std::ops::Range;

use scraper::{ElementRef, Html, Node};

use super::block::{PageBlock, squeezed, words};
use super::headings::{Section, heading};
use super::mathml;
use super::unfit::{DEEPEST, Unfit};

/// A long statement with its formulas drawn has well under a tenth of this.
const MOST_TAGS: usize = 200_000;
/// Tags such as `<br>` need no closing, and a script has its own `<`, but no page has this many.
const MOST_UNCLOSED: usize = 20_000;

const UNSEEN: [&str; 13] = [
    "head", "script", "style", "noscript", "template", "svg", "button", "select", "textarea",
    "nav", "footer", "figure", "del",
];
/// Buttons that copy a sample, and the spare copy of it that they use.
const UNSEEN_CLASSES: [&str; 5] =
    ["btn", "btn-copy", "input-output-copier", "source-code-for-copy", "illustration"];
const FORMULA_CLASSES: [&str; 2] = ["tex-span", "math"];
const CODE_CLASSES: [&str; 2] = ["tex-font-style-tt", "tt"];
const PARAGRAPHS: [&str; 21] = [
    "p",
    "div",
    "section",
    "article",
    "main",
    "header",
    "aside",
    "body",
    "form",
    "center",
    "ul",
    "ol",
    "li",
    "dl",
    "dt",
    "dd",
    "table",
    "tr",
    "blockquote",
    "hr",
    "summary",
];

/// A whole page, and which of its blocks are the statement.
pub struct Document {
    pub blocks: Vec<PageBlock>,
    pub statement: Range<usize>,
}

pub fn read(html: &str) -> Result<Document, Unfit> {
    let tags = html.matches('<').count();
    if tags > MOST_TAGS {
        return Err(Unfit::TooLong);
    }
    // Parsing takes time by the square of the depth, so the worst is refused before it.
    if tags > 2 * html.matches("</").count() + MOST_UNCLOSED {
        return Err(Unfit::TooDeep);
    }
    let page = Html::parse_document(html);
    let mut level = vec![page.root_element()];
    for _ in 0..DEEPEST {
        level = level.iter().flat_map(ElementRef::child_elements).collect();
    }
    if !level.is_empty() {
        return Err(Unfit::TooDeep);
    }
    let mut walk = BlockWalk::default();
    walk.element(page.root_element());
    walk.end_paragraph();
    Ok(Document { statement: walk.statement(), blocks: walk.blocks })
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Inside {
    #[default]
    Prose,
    Formula,
    Code,
    Verbatim,
}

#[derive(Default)]
struct BlockWalk {
    blocks: Vec<PageBlock>,
    /// The blocks that each element gave, inner elements first.
    extents: Vec<Range<usize>>,
    /// The paragraph so far.
    text: String,
    inside: Inside,
}

impl BlockWalk {
    /// The least element that holds all the telling headings, and a story before them.
    fn statement(&self) -> Range<usize> {
        let is_telling = |block: &PageBlock| {
            let first_line = block.text().trim_start().lines().next().unwrap_or("");
            heading(first_line).is_some_and(|(section, _)| section.is_telling())
        };
        let (blocks, whole) = (&self.blocks, 0..self.blocks.len());
        let ends = blocks.iter().position(is_telling).zip(blocks.iter().rposition(is_telling));
        let Some((first, last)) = ends else { return whole };
        let is_story = |block: &PageBlock| words(block.text()).count() > 3;
        let start = blocks[..first].iter().rposition(is_story);
        // Codeforces says "input" and "output" above its story, and the same element holds both.
        let start = start.filter(|_| !blocks[first].text().starts_with("input")).unwrap_or(first);
        let holds_all = |extent: &&Range<usize>| extent.start <= start && last + 1 < extent.end;
        self.extents.iter().find(holds_all).cloned().unwrap_or(whole)
    }

    fn element(&mut self, element: ElementRef) {
        let name = element.value().name();
        let has_class = |any: &[&str]| element.value().classes().any(|class| any.contains(&class));
        let start = self.blocks.len();
        match name {
            _ if mathml::is_source(element) => self.formula(&element.text().collect::<String>()),
            _ if UNSEEN.contains(&name) || has_class(&UNSEEN_CLASSES) => {}
            _ if mathml::is_drawing(element) => self.formula(&mathml::tex_of_drawing(element)),
            _ if name == "var" || has_class(&FORMULA_CLASSES) => {
                let tex = Self::text_of(element, Inside::Formula);
                self.formula(&tex);
            }
            "br" => self.text.push('\n'),
            "sup" => self.script('^', element),
            "sub" => self.script('_', element),
            // Some pages draw formulas as pictures, and keep their TeX for those who cannot see.
            "img" if has_class(&["tex-formula", "tex", "latex"]) => {
                self.formula(element.attr("alt").unwrap_or("\\text{a picture}"));
            }
            _ if self.inside != Inside::Prose => self.within_span(element),
            "pre" | "xmp" => self.verbatim(element),
            _ if matches!(name, "code" | "tt" | "kbd" | "samp") || has_class(&CODE_CLASSES) => {
                self.code(element);
            }
            "i" | "em" if is_letter(element) => self.formula(&element.text().collect::<String>()),
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => {
                self.end_paragraph();
                let text = squeezed(&Self::text_of(element, Inside::Code));
                let block = if name == "h1" { PageBlock::Title } else { PageBlock::Heading };
                self.blocks.extend((!text.is_empty()).then(|| block(text)));
            }
            "table" if self.sample_table(element) => {}
            "td" | "th" => {
                self.text.push_str(if self.text.trim().is_empty() { "" } else { " | " });
                self.children(element);
            }
            _ if PARAGRAPHS.contains(&name) => {
                self.end_paragraph();
                self.children(element);
                self.end_paragraph();
            }
            _ => self.children(element),
        }
        if self.blocks.len() > start + 1 {
            self.extents.push(start..self.blocks.len());
        }
    }

    fn children(&mut self, element: ElementRef) {
        for child in element.children() {
            match (child.value(), ElementRef::wrap(child)) {
                (Node::Text(text), _) if self.inside == Inside::Verbatim => self.text += text,
                (Node::Text(text), _) => self.text += &text.replace('\n', " "),
                (_, Some(element)) => self.element(element),
                _ => {}
            }
        }
    }

    /// Codeforces gives each line of a sample an element of its own.
    fn within_span(&mut self, element: ElementRef) {
        let is_line = PARAGRAPHS.contains(&element.value().name());
        let start = self.text.len();
        self.children(element);
        if is_line && (self.text.len() == start || !self.text.ends_with('\n')) {
            self.text.push('\n');
        }
    }

    fn text_of(element: ElementRef, inside: Inside) -> String {
        let mut walk = Self { inside, ..Self::default() };
        walk.children(element);
        walk.text
    }

    fn end_paragraph(&mut self) {
        let text = take(&mut self.text);
        let lines = Vec::from_iter(text.lines().map(squeezed));
        for paragraph in lines.split(String::is_empty).filter(|lines| !lines.is_empty()) {
            self.blocks.push(PageBlock::Prose(paragraph.join("\n")));
        }
    }

    fn verbatim(&mut self, element: ElementRef) {
        self.end_paragraph();
        self.blocks.push(PageBlock::Verbatim(Self::text_of(element, Inside::Verbatim)));
    }

    fn code(&mut self, element: ElementRef) {
        let code = Self::text_of(element, Inside::Code);
        if code.trim().contains('\n') {
            self.end_paragraph();
            self.blocks.push(PageBlock::Verbatim(code));
        } else if !code.is_empty() {
            self.text += &format!("`{}`", code.replace('\n', ""));
        }
    }

    fn formula(&mut self, tex: &str) {
        let tex = squeezed(tex);
        let bare = tex.strip_prefix("\\(").and_then(|tex| tex.strip_suffix("\\)"));
        let bare = bare.or_else(|| tex.strip_prefix("\\[")?.strip_suffix("\\]"));
        let bare = bare.unwrap_or(&tex).trim_matches('$').trim();
        match self.inside {
            Inside::Formula | Inside::Code => self.text += bare,
            _ if bare.is_empty() => {}
            _ => self.text += &format!("${bare}$"),
        }
    }

    fn script(&mut self, mark: char, element: ElementRef) {
        let inner = if self.inside == Inside::Code { Inside::Code } else { Inside::Formula };
        let text = squeezed(&Self::text_of(element, inner));
        if text.is_empty() || mark == '^' && ["th", "st", "nd", "rd"].contains(&&*text) {
            self.text += &if text.is_empty() { text } else { format!("-{text}") };
            return;
        }
        let script = match inner {
            _ if text.chars().count() == 1 => format!("{mark}{text}"),
            Inside::Code if text.chars().all(char::is_alphanumeric) => format!("{mark}{text}"),
            Inside::Code => format!("{mark}({text})"),
            _ => format!("{mark}{{{text}}}"),
        };
        // It belongs inside the formula or the code that it touches.
        let closing = self.text.len() - self.text.trim_end_matches(['$', '`']).len();
        self.text.insert_str(self.text.len() - closing, &script);
    }

    /// Reads a table whose columns are headed "Input" and "Output". False for any other.
    fn sample_table(&mut self, table: ElementRef) -> bool {
        let rows = table.child_elements().flat_map(|group| group.child_elements());
        let mut rows = rows.map(|row| Vec::from_iter(row.child_elements()));
        let section = |cell: &ElementRef| Some(heading(&Self::text_of(*cell, Inside::Code))?.0);
        let is_head = |row: &[ElementRef]| {
            let [input, output, ..] = row else { return false };
            matches!(section(input), Some(Section::Input | Section::SampleInput))
                && matches!(section(output), Some(Section::Output | Section::SampleOutput))
        };
        if !rows.next().is_some_and(|row| is_head(&row)) {
            return false;
        }
        self.end_paragraph();
        for row in rows.filter(|row| !is_head(row)) {
            for (cell, name) in row.into_iter().zip(["Sample input", "Sample output"]) {
                let pre = cell.descendent_elements().find(|one| one.value().name() == "pre");
                let text = match pre {
                    Some(pre) => Self::text_of(pre, Inside::Verbatim),
                    None => Self::text_of(cell, Inside::Code),
                };
                self.blocks.extend([PageBlock::Heading(name.into()), PageBlock::Verbatim(text)]);
            }
        }
        true
    }
}

/// A letter in italics is a variable.
fn is_letter(element: ElementRef) -> bool {
    let mut letters = element.text().flat_map(str::chars);
    letters.next().is_some_and(char::is_alphabetic) && letters.next().is_none()
}
