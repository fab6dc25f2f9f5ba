//! Recovers the TeX of a formula that MathJax or KaTeX has drawn.

use scraper::ElementRef;

/// Whether the element is such a drawing. Its own text is then a jumble of glyphs.
pub fn is_drawing(element: ElementRef) -> bool {
    let is_drawn = |class: &str| class == "katex" || class.starts_with("MathJax");
    matches!(element.value().name(), "math" | "mjx-container")
        || element.value().classes().any(is_drawn)
}

/// MathJax 2 keeps the source in a script, after the drawing.
pub fn is_source(element: ElementRef) -> bool {
    element.attr("type").is_some_and(|kind| kind.starts_with("math/tex"))
}

/// Empty if a script that follows has the source.
pub fn tex_of_drawing(drawing: ElementRef) -> String {
    let mut later = drawing.next_siblings().take(3).map_while(ElementRef::wrap);
    if later.any(is_source) {
        return String::new();
    }
    let named = |name| drawing.descendent_elements().find(|one| one.value().name() == name);
    if let Some(annotation) = named("annotation") {
        return annotation.text().collect();
    }
    match named("math") {
        Some(math) => tex(math),
        None if drawing.value().classes().any(|class| class == "MathJax_Preview") => String::new(),
        None => drawing.text().collect(),
    }
}

fn tex(element: ElementRef) -> String {
    let parts = Vec::from_iter(element.child_elements().map(tex));
    let text = || element.text().collect::<String>();
    match (element.value().name(), &parts[..]) {
        ("msub" | "munder", [base, low]) => format!("{base}_{{{low}}}"),
        ("msup", [base, high]) => format!("{base}^{{{high}}}"),
        ("msubsup" | "munderover", [base, low, high]) => format!("{base}_{{{low}}}^{{{high}}}"),
        ("mfrac", [above, below]) => format!("\\frac{{{above}}}{{{below}}}"),
        ("msqrt", _) => format!("\\sqrt{{{}}}", parts.concat()),
        ("mspace", _) => " ".into(),
        ("mtext", _) if !text().trim().is_empty() => format!("\\text{{{}}}", text()),
        ("mo", _) if matches!(&*text(), "{" | "}") => format!("\\{}", text()),
        // Invisible operators stand for a product or a function's application.
        (_, []) => text().replace(|c| ('\u{2061}'..='\u{2064}').contains(&c), ""),
        _ => parts.concat(),
    }
}
