//! How statements spell the grammar's symbols. To accept a new spelling, add it here.

/// Each plain spelling, then the others, which are tried longest first. TeX's match whole words.
pub const SYMBOLS: &[(&str, &[&str])] = &[
    ("<=", &["<=", "≤", "⩽", "≦", r"\le", r"\leq", r"\leqq", r"\leqslant", "&lt;=", "&le;"]),
    (">=", &[">=", "≥", "⩾", "≧", r"\ge", r"\geq", r"\geqq", r"\geqslant", "&gt;=", "&ge;"]),
    ("<", &["＜", r"\lt", "&lt;"]),
    (">", &["＞", r"\gt", "&gt;"]),
    ("=", &["==", "===", "＝"]),
    ("!=", &["!=", "!==", "<>", "≠", "=\u{338}", "\u{338}=", r"\ne", r"\neq", r"\not=", r"\not ="]),
    ("!=", &["\n\u{e020}\n=", "\r\n\u{e020}\r\n=", "\u{e020}=", "\n\u{338}\n="]),
    ("≡", &[r"\equiv"]),
    ("-", &["−", "–", "‐", "‑", "－"]),
    ("*", &["×", "·", "⋅", "∙", "∗", r"\times", r"\cdot", r"\ast"]),
    ("/", &["//", "÷", r"\div"]),
    ("^", &["**"]),
    ("%", &[r"\%", r"\bmod", r"\mod", r"\pmod"]),
    ("|", &["∣", "｜", r"\|", r"\lvert", r"\rvert", r"\vert", r"\mid"]),
    (",", &["，", "、"]),
    ("...", &["...", "…", "⋯", r"\dots", r"\ldots", r"\cdots", r"\dotsc", r"\dotsb"]),
    ("(", &["（"]),
    (")", &["）", "⌋", "⌉", r"\rfloor", r"\rceil"]),
    ("{", &[r"\{", r"\lbrace"]),
    ("}", &[r"\}", r"\rbrace"]),
    ("_", &[r"\_"]),
    ("#", &[r"\#"]),
    ("∑", &["Σ", r"\sum"]),
    ("in", &["∈", r"\in"]),
    ("min", &[r"\min"]),
    ("max", &[r"\max"]),
    ("frac", &[r"\frac", r"\dfrac", r"\tfrac"]),
    ("choose", &[r"\binom", r"\dbinom"]),
    ("floor (", &["⌊", r"\lfloor"]),
    ("ceil (", &["⌈", r"\lceil"]),
    ("implies", &["⇒", "⟹", r"\implies", r"\Rightarrow", r"\Longrightarrow"]),
    ("for all", &["∀", r"\forall"]),
    ("and", &["&&", r"\land"]),
    ("or", &[r"\lor", "and/or"]),
    ("l", &["ℓ", r"\ell"]),
    ("_ i", &["ᵢ"]),
    ("_ j", &["ⱼ"]),
    ("_ n", &["ₙ"]),
    ("does not", &["doesn't", "doesn’t"]),
    ("do not", &["don't", "don’t"]),
    ("that is", &["i.e.", "i. e."]),
    ("will not", &["won't", "won’t"]),
    ("it is", &["It's", "it's", "It’s", "it’s"]),
    ("there is", &["There's", "there's", "There’s", "there’s"]),
    ("is not", &["isn't", "isn’t"]),
    ("cannot", &["can't", "can’t", "can not"]),
    ("^ (", &["<sup>"]),
    ("_ {", &["<sub>"]),
    (")", &["</sup>"]),
    ("}", &["</sub>"]),
    ("", &["$", r"\(", r"\)", r"\left", r"\right", r"\displaystyle", r"\limits", r"\textstyle"]),
    ("", &[r"\big", r"\Big", r"\bigl", r"\bigr", r"\Bigl", r"\Bigr", r"\space"]),
    ("", &[r"\,", r"\;", r"\:", r"\!", r"\ ", "~", r"\quad", r"\qquad", "&nbsp;"]),
    ("", &["\u{feff}", "\u{200b}", "\u{2061}", "\u{2062}", "<code>", "</code>", r"\rm", r"\bf"]),
];

/// TeX's commands that only set the type of what is in their braces.
pub const TYPEFACES: &[&str] = &[
    r"\mathrm{",
    r"\mathit{",
    r"\mathbf{",
    r"\mathtt{",
    r"\text{",
    r"\textrm{",
    r"\textbf{",
    r"\textit{",
    r"\texttt{",
    r"\operatorname{",
    r"\boldsymbol{",
    r"\bm{",
    r"\color{red}{",
    r"\textcolor{red}{",
];

/// With a space after it, each may begin a line.
pub const BULLETS: &[char] = &['-', '*', '+', '•', '◦', '▪', '‣', '·', '・', '●'];

/// What may stand between a number's groups of three digits.
pub const THOUSANDS: &[&str] = &[
    ",", "{,}", r"\,", r" \, ", r" \ ", "$ $", r"\ ", " ", "'", "\u{a0}", "\u{2009}", "\u{202f}",
    "_",
];

/// Each with the mark that closes it.
pub const QUOTES: &[(char, char)] = &[('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’'), ('«', '»')];

pub const RAISED_DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
pub const LOWERED_DIGITS: [char; 10] = ['₀', '₁', '₂', '₃', '₄', '₅', '₆', '₇', '₈', '₉'];

/// The plain letter for one of mathematics' italic ones, such as `𝑛`.
pub fn upright(letter: char) -> char {
    match letter {
        '𝐴'..='𝑍' => char::from(b'A' + (letter as u32 - '𝐴' as u32) as u8),
        '𝑎'..='𝑧' => char::from(b'a' + (letter as u32 - '𝑎' as u32) as u8),
        'ℎ' => 'h',
        _ => letter,
    }
}
