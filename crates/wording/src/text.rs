//! Putting users' text and numbers into sentences.

use std::borrow::Cow;

/// One line with nothing that a terminal or a PDF would act on.
pub fn printable(text: &str) -> Cow<'_, str> {
    let reorders = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let acts = |c: char| {
        c.is_control()
            || reorders(c)
            || matches!(c, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}')
    };
    if !text.contains(acts) {
        return text.into();
    }
    let harmless = |c: char| match c {
        c if !acts(c) => c,
        c if c.is_whitespace() => ' ',
        _ => char::REPLACEMENT_CHARACTER,
    };
    text.chars().map(harmless).collect()
}

/// At most `limit` characters, with an ellipsis where some were cut.
pub fn shortened(text: &str, limit: usize) -> Cow<'_, str> {
    if text.chars().nth(limit).is_none() {
        return text.into();
    }
    text.chars()
        .take(limit.saturating_sub(1))
        .chain(['…'])
        .collect()
}

/// As the start of a sentence.
pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(characters)
        .collect()
}

/// As a string in a settings file.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// "a, b and c", or "a, b and 5 more" past `limit`.
pub fn some_of<T: AsRef<str>>(names: impl IntoIterator<Item = T>, limit: usize) -> String {
    let mut names = names.into_iter();
    let mut shown: Vec<String> = names
        .by_ref()
        .take(limit)
        .map(|name| shortened(name.as_ref(), 80).into())
        .collect();
    let last = match names.count() {
        0 => shown.pop().unwrap_or_default(),
        more => format!("{} more", grouped(more)),
    };
    if shown.is_empty() {
        last
    } else {
        format!("{} and {last}", shown.join(", "))
    }
}

/// "12,345".
pub fn grouped(count: usize) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// "1 student", "2 students".
pub fn counted(count: usize, noun: &str) -> String {
    agreeing(count, noun, &format!("{noun}s"))
}

/// "1 mark is", "2 marks are".
pub fn agreeing(count: usize, one: &str, many: &str) -> String {
    format!("{} {}", grouped(count), if count == 1 { one } else { many })
}

/// A number to at most `places` decimals, with no trailing zeros.
pub fn decimal(value: f64, places: i32) -> String {
    let scale = 10f64.powi(places);
    // Adding zero turns -0 into 0.
    ((value * scale).round() / scale + 0.0).to_string()
}

/// The letter of an option: A for 0.
pub fn letter(option: usize) -> char {
    char::from(b'A' + option as u8)
}

/// A to Z and then AA, as a spreadsheet names its columns from 0.
pub fn column_letters(index: u32) -> String {
    let mut letters = if index < 26 {
        String::new()
    } else {
        column_letters(index / 26 - 1)
    };
    letters.push(letter(index as usize % 26));
    letters
}

/// "3 absent" and the like, for each count that is not 0.
pub fn nonzero<const N: usize>(counts: [(usize, &str); N]) -> impl Iterator<Item = String> {
    counts
        .into_iter()
        .filter(|&(count, _)| count > 0)
        .map(|(count, what)| format!("{} {what}", grouped(count)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_and_numbers_read_as_english() {
        assert_eq!(some_of(["a"], 2), "a");
        assert_eq!(some_of(["a", "b", "c"], 3), "a, b and c");
        assert_eq!(some_of(["a", "b", "c", "d"], 2), "a, b and 2 more");
        assert_eq!(
            [counted(1, "mark"), counted(1_002_030, "mark")],
            ["1 mark", "1,002,030 marks"]
        );
        assert_eq!(
            [
                decimal(0.1 + 0.2, 9),
                decimal(-0.0001, 2),
                decimal(2.0 / 3.0, 2)
            ],
            ["0.3", "0", "0.67"]
        );
        assert_eq!(
            [shortened("ångström", 8), shortened("ångström", 4)],
            ["ångström", "ång…"]
        );
    }
}
