//! Text as people type and paste it, brought into one plain form.

/// The zero of each script whose digits a keyboard may produce. Its other nine digits follow it.
const ZEROS: [u32; 22] = [
    0x0660, 0x06f0, 0x07c0, 0x0966, 0x09e6, 0x0a66, 0x0ae6, 0x0b66, 0x0be6, 0x0c66, 0x0ce6, 0x0d66, 0x0de6, 0x0e50,
    0x0ed0, 0x0f20, 0x1040, 0x1090, 0x17e0, 0x1810, 0x1b50, 0xa9d0,
];

/// `text` in lower case with ASCII digits, dashes and separators. Quotes and odd spaces become spaces, brackets
/// become round, and invisible marks go. Line feeds and tabs stay.
pub fn plain(text: &str) -> String {
    // A shortcut for the usual case.
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        return text.to_owned();
    }
    let plain = |character: char| {
        let code = u32::from(character);
        // The full-width forms repeat ASCII in order.
        let narrow = if (0xff01..=0xff5e).contains(&code) { char::from_u32(code - 0xfee0)? } else { character };
        if let Some(zero) = ZEROS.iter().find(|&&zero| (zero..zero + 10).contains(&code)) {
            return char::from_digit(code - zero, 10);
        }
        Some(match narrow {
            '\u{feff}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}'
            | '\u{61c}'
            | '\u{ad}' => return None,
            '"' | '\'' | '`' | '‘'..='‟' | '«' | '»' | '‹' | '›' | '「' | '」' | '\u{1a}' => ' ',
            '[' => '(',
            ']' => ')',
            '‐'..='―' | '−' => '-',
            '،' | '、' => ',',
            '؛' => ';',
            '\n' | '\t' => narrow,
            other if other.is_whitespace() => ' ',
            other => other.to_ascii_lowercase(),
        })
    };
    text.chars().filter_map(plain).collect()
}

/// Whether a character of [`plain`] text only keeps fields apart.
pub fn is_separator(character: char) -> bool {
    matches!(character, ' ' | '\n' | '\t' | ',' | ';' | '|' | '(' | ')')
}

/// `3`, `-3` or, as a spreadsheet may write it, `3.0` or `3,0`.
pub fn whole_number(field: &str) -> Option<i32> {
    let (whole, fraction) = field.split_once(['.', ',']).unwrap_or((field, ""));
    whole.parse().ok().filter(|_| fraction.bytes().all(|digit| digit == b'0'))
}
