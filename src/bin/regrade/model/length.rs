//! Units of length, and how a column's header names one.

use std::str::FromStr;

use super::decimal::{Decimal, Row};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LengthUnit {
    pub symbol: &'static str,
    /// Its size in tenths of a millimetre, in which every unit here is whole.
    size: i128,
}

/// Each unit's size and its spellings, the symbol first.
const UNITS: [(i128, &str); 8] = [
    (10, "mm millimetre millimeter millimetres millimeters мм 毫米"),
    (100, "cm centimetre centimeter centimetres centimeters zentimeter см 厘米"),
    (10_000, "m metre meter metres meters mètres metros metri masl maod mahd м 米"),
    (10_000_000, "km kilometre kilometer kilometres kilometers kilomètres км 千米 公里"),
    (254, "inch inches in"),
    (3_048, "ft foot feet"),
    (9_144, "yd yard yards"),
    (16_093_440, "mi mile miles"),
];

impl FromStr for LengthUnit {
    type Err = &'static str;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let word = word.trim().to_lowercase();
        let found = UNITS.iter().find(|(_, names)| names.split(' ').any(|name| name == word));
        let &(size, names) = found.ok_or("the units are mm, cm, m, km, in, ft, yd and mi")?;
        Ok(Self { symbol: names.split(' ').next().unwrap_or(names), size })
    }
}

impl LengthUnit {
    /// The unit in `Height (m)`, `Level [ft AOD]`, `chainage_km`, `distKm` or `Höhe in cm`.
    pub fn in_header(header: &str) -> Option<Self> {
        // What is in brackets comes last and counts first, as in `From km post (m)`.
        header.rsplit(['(', '[', '（']).find_map(|part| {
            let spaced =
                camel_case_spaced(part.chars()).replace(|c: char| !c.is_alphanumeric(), " ");
            let mut words = spaced.split_whitespace().peekable();
            std::iter::from_fn(|| Some((words.next()?, words.peek().is_none())))
                .filter(|&(word, is_last)| is_last || !word.eq_ignore_ascii_case("in"))
                .find_map(|(word, _)| word.parse().ok())
        })
    }

    pub fn of(row: &Row) -> Option<Self> {
        Self::in_header(row.name.as_ref()?)
    }

    /// How many of `other` one of these makes, as a fraction in its lowest terms.
    pub fn per(self, other: Self) -> (i128, i128) {
        let (mut divisor, mut rest) = (self.size, other.size);
        while rest > 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        (self.size / divisor, other.size / divisor)
    }

    /// A `row` in this unit, counted in `other` to at most `places` places. `None` on overflow.
    pub fn convert(self, row: &Row, other: Self, places: u32) -> Option<Row> {
        let (times, over) = self.per(other);
        let mut converted = Row::default();
        for &units in &row.units {
            let mut value =
                Decimal::from_ratio(i128::from(units) * times, over, row.places, places)?;
            while value.places > 0 && value.units % 10 == 0 {
                value = Decimal::new(value.units / 10, value.places - 1);
            }
            converted.push(value)?;
        }
        Some(converted)
    }
}

/// `distKm` as `dist Km`.
pub fn camel_case_spaced(text: impl Iterator<Item = char>) -> String {
    text.fold(String::new(), |mut spaced, c| {
        spaced.extend((c.is_uppercase() && spaced.ends_with(char::is_lowercase)).then_some(' '));
        spaced.push(c);
        spaced
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_names_its_unit_in_many_ways() {
        for (header, symbol) in [
            ("Height (m)", Some("m")),
            ("Level [ft AOD]", Some("ft")),
            ("chainage_km", Some("km")),
            ("distKm", Some("km")),
            ("Höhe in cm", Some("cm")),
            ("Depth (in)", Some("inch")),
            ("From km post (m)", Some("m")),
            ("Distance, miles (approx.)", Some("mi")),
            ("Высота, м", Some("m")),
            ("Height in the field", None),
            ("2m_temperature", None),
            ("z (above datum)", None),
        ] {
            assert_eq!(LengthUnit::in_header(header).map(|unit| unit.symbol), symbol, "{header}");
        }
    }
}
