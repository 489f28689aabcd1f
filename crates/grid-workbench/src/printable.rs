//! Users' text, made safe to show.

/// Whether a character can break a line, steer a terminal, turn the text's direction, or spoil XML.
pub fn is_unprintable(c: char) -> bool {
    let is_directional = matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    c.is_control()
        || is_directional
        || matches!(c, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}')
}

/// Escapes those characters, so that a file's name or a note stays text.
///
/// ```
/// assert_eq!(grid_workbench::printable("é\u{202e}\n"), r"é\u{202e}\n");
/// ```
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|c| if is_unprintable(c) { c.escape_default().to_string() } else { c.into() })
        .collect()
}
