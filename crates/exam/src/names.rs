//! Whether two spellings may be one person's name.

/// In lower case.
pub fn words(name: &str) -> Vec<String> {
    name.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// Spellings and orders of a name vary, so two disagree only if they share no word.
pub fn names_disagree(a: &str, b: &str) -> bool {
    a != b && !a.is_empty() && !b.is_empty() && !words(a).iter().any(|word| words(b).contains(word))
}

/// Whether one name only reorders or shortens the other, as "Okoro, A." does "Ada Okoro".
pub fn is_same_name(a: &str, b: &str) -> bool {
    let shortens = |short: &str, long: &str| {
        let is_in_long = |word: &String| {
            words(long)
                .iter()
                .any(|full| full == word || word.chars().count() == 1 && full.starts_with(word))
        };
        words(short).iter().all(is_in_long)
    };
    a == b || shortens(a, b) || shortens(b, a)
}
