//! Users' text, made safe for any file.

/// A user's text with a stand-in for each character that would end a line or break a file.
pub fn printable(text: &str) -> String {
    let shown = |c: char| match c {
        '\t' | '\n' | '\r' => ' ',
        _ if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(shown).collect()
}

/// A label's own LaTeX. A comment would swallow the braces after it, so a bare `%` is a percent sign.
pub fn latex_source(latex: &str) -> String {
    let (mut spelt, mut is_escaped) = (String::new(), false);
    for c in printable(latex).chars() {
        spelt.extend((c == '%' && !is_escaped).then_some('\\').into_iter().chain([c]));
        is_escaped = c == '\\' && !is_escaped;
    }
    spelt
}
