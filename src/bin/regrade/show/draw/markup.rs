//! Text on its way into the SVG or the page.

use crate::model::text::printable;

/// Text that stays text inside markup and its attributes.
pub fn escape(text: &str) -> String {
    html_escape::encode_quoted_attribute(&printable(text)).into_owned()
}

/// Our own words, with commas between the thousands.
pub fn grouped(text: &str) -> String {
    let mut grouped = String::new();
    let characters = Vec::from_iter(text.chars());
    for run in characters.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
        let is_whole = !grouped.ends_with('.');
        for (index, &character) in run.iter().enumerate() {
            if is_whole && index > 0 && (run.len() - index).is_multiple_of(3) {
                grouped.push(',');
            }
            grouped.push(character);
        }
    }
    grouped
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_whole_parts_are_grouped() {
        assert_eq!(
            super::grouped("999 to -1234567.123456, columns 10000–123456."),
            "999 to -1,234,567.123456, columns 10,000–123,456."
        );
    }
}
