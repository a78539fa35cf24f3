//! The words and numbers that people put in cells, in their usual spellings.

use std::sync::LazyLock;

use exam::safe_csv::unguarded;
use exam::{Diagnostic, Place, Text};
use regex::Regex;
use unicode_normalization::UnicodeNormalization;

/// Only the letters and digits, in lower case and without accents: what labels are compared by.
pub fn slug(text: &str) -> String {
    text.nfkd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether `slug` is one of the space-separated `words`.
pub(crate) fn is_one_of(slug: &str, words: &str) -> bool {
    words.split(' ').any(|word| word == slug)
}

/// With every run of white space as one space.
pub(crate) fn tidy(text: &str) -> Text {
    let mut tidied = Text::default();
    for word in text.split_whitespace() {
        if !tidied.is_empty() {
            tidied.push(' ');
        }
        tidied.extend(word.nfc());
    }
    tidied
}

/// What short answers are compared by.
pub fn fold(text: &str) -> Text {
    tidy(&text.to_lowercase())
}

/// A number with a decimal point or comma.
pub fn number(text: &str) -> Option<f64> {
    unguarded(text).replace(',', ".").replace('−', "-").parse().ok().filter(|value: &f64| value.abs() < 1e9)
}

/// The stem and number of a heading such as `Q12` or `Item.3`.
pub(crate) fn numbered(heading: &str) -> Option<(String, usize)> {
    let heading = heading.trim_end_matches(['.', ')', ':']);
    let stem = heading.trim_end_matches(|c: char| c.is_ascii_digit());
    Some((slug(stem), heading[stem.len()..].parse().ok()?))
}

/// The title and points in a heading such as `Q3 (5 pts)`.
pub(crate) fn points_in_heading(heading: &str) -> Option<(&str, f64)> {
    let (title, rest) = heading.strip_suffix([')', ']'])?.rsplit_once(['(', '['])?;
    let points = rest.trim_end_matches(char::is_alphabetic);
    is_one_of(&slug(&rest[points.len()..]), "pt pts point points mark marks punkte")
        .then(|| number(points.trim()).map(|points| (title.trim(), points)))?
}

/// Whether a name such as `Q3` or `3` says only where an item stood.
pub fn is_position(name: &str) -> bool {
    numbered(name).is_some_and(|(stem, _)| stem.is_empty() || is_one_of(&stem, QUESTION_STEMS))
}

/// The answers in a key such as `colour|color`. In `|x|` the bars are part of the answer.
pub fn alternatives(key: &str) -> Vec<&str> {
    let parts: Vec<&str> = key.split('|').map(str::trim).collect();
    if parts.contains(&"") { vec![key] } else { parts }
}

/// The options in a key such as `B`, `A|C` or `BD`.
pub fn letters(text: &str) -> Option<exam::OptionSet> {
    crate::items::notation::Alphabet::Letters.options(text, None)
}

pub(crate) const QUESTION_STEMS: &str = "q qu question item i frage aufgabe pregunta vraag answer response ans";

// Labels of rows in an answer sheet, and of columns in a key table.
pub(crate) const KEY: &str = "key keys answerkey answerskey keyanswer keyanswers correct correctanswer correctanswers correctresponse correctresponses correctoption rightanswer rightanswers masterkey correctedkey newkey revisedkey solution solutions sleutel losung losungen schlussel clave corrige respuestacorrecta";
pub(crate) const OPTIONS: &str =
    "options numberofoptions noofoptions noptions choices numberofchoices alternatives optionen opciones";
pub(crate) const POINTS: &str = "points point pts marks weight weights value worth maxscore maxmark maxpoints maxmarks pointspossible possiblepoints punkte gewicht puntos";
pub(crate) const TOPIC: &str = "topic topics category concept domain thema tema theme";
pub(crate) const ITEM: &str = "item items itemid itemno itemnumber question questions questionid questionno questionnumber questionidentifier q qno frage pregunta vraag";
pub(crate) const ANSWER: &str = "answer answers response responses choice correctedanswer newanswer antwort antworten respuesta respuestas reponse reponses";
pub(crate) const VERSION: &str = "version testversion examversion keyversion paperversion form formcode testform testformcode examform booklet variant toetsversie versie vragenreeks fassung";
pub(crate) const REASON: &str = "reason reasons why comment comments note notes";

/// Whether a heading names a result, such as a total, which is never an item.
pub(crate) fn is_result(slug: &str) -> bool {
    const RESULTS: &str = "sum score scores mark marks points grade result results percent percentage pct correct ncorrect numbercorrect incorrect wrong rawscore finalscore finalmark finalgrade lettergrade pass passed passfail rank mean average summe gesamt punkte note nota";
    let is_total = slug.strip_prefix("total").or(slug.strip_suffix("total")).is_some_and(|rest| rest.len() < 10);
    is_total || is_one_of(slug.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches("outof"), RESULTS)
}

/// What a formula with no stored value is read as.
pub(crate) const UNCALCULATED: &str = "#UNCALCULATED!";

/// Refuses a cell in which a spreadsheet has left an error, or no value.
pub fn check_intact(text: &str, place: impl FnOnce() -> Place) -> Result<(), Diagnostic> {
    const ERRORS: &str = "#N/A #REF! #VALUE! #DIV/0! #NAME? #NULL! #NUM! #SPILL! #NV #WERT! #BEZUG!";
    match text {
        UNCALCULATED => Err(place().error(
            "The cell holds a formula with no stored value.",
            "Open the file in a spreadsheet program, let it calculate, and save it.",
        )),
        _ if text.starts_with('#') && is_one_of(text, ERRORS) => Err(place()
            .error("The cell holds a formula's error in place of a value.", "Repair the formula, or type the value.")
            .found(text)),
        _ => Ok(()),
    }
}

/// Refuses an answer or key that a spreadsheet has taken for a date, as it does `1/2` and `3-4`.
pub fn check_not_date(text: &str, place: impl FnOnce() -> Place) -> Result<(), Diagnostic> {
    static DATE: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r"^([0-9]{4}-[0-9]{2}-[0-9]{2}[ T][0-9:.]+|[0-9]{1,2}(-|\. )(Jan|Feb|Mar|Mrz|Apr|May|Mai|Jun|Jul|Aug|Sep|Oct|Okt|Nov|Dec|Dez))$",
        )
    });
    if text.len() < 5 || !text.as_bytes()[0].is_ascii_digit() || !DATE.is_match(text) {
        return Ok(());
    }
    Err(place()
        .error(
            "The spreadsheet has turned this into a date, and what was typed is lost.",
            "Format the column as text and type it again, or use the original export unopened.",
        )
        .found(text))
}

pub(crate) fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("patterns are fixed in the source")
}

/// The text of an HTML fragment. Pictures are kept by their address, which may be all that tells
/// two options apart.
pub(crate) fn strip_html(html: &str) -> Text {
    static PICTURE: LazyLock<Regex> = LazyLock::new(|| regex(r#"(?s)<img[^>]*?src="(?:[^"]*/)?([^"]*)"[^>]*>"#));
    static BREAK: LazyLock<Regex> = LazyLock::new(|| regex(r"(?s)<!--.*?-->|</?(?:p|div|br|li|td|tr)(?:[ /][^>]*)?>"));
    static TAG: LazyLock<Regex> = LazyLock::new(|| regex(r"</?[a-zA-Z][a-zA-Z0-9:]*(?: [^<>]*=[^<>]*| ?/)?>"));
    if !html.contains(['<', '&']) {
        return tidy(html);
    }
    let text = PICTURE.replace_all(html, "[$1]").replace("<sup>", "^");
    tidy(&html_escape::decode_html_entities(&TAG.replace_all(&BREAK.replace_all(&text, " "), "")))
}

/// A number that orders the times in an export: year first, or day, month name and year.
/// `5/6/2025` could be either of two days, and gives `None`.
pub(crate) fn time_order(text: &str) -> Option<i64> {
    const MONTHS: [&str; 12] = [
        "jan ene",
        "feb fev",
        "mar mrz maa",
        "apr avr abr",
        "may mai mei",
        "jun juin",
        "jul juil",
        "aug aou ago",
        "sep set",
        "oct okt",
        "nov",
        "dec dez dic",
    ];
    let numbers: Vec<&str> = text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).collect();
    let words: Vec<String> = text.split(|c: char| !c.is_alphabetic()).map(slug).collect();
    let value = |at: usize| numbers.get(at).and_then(|digits| digits.parse::<u16>().ok()).map(i64::from);
    // The last match, since a weekday such as "martes" may come first.
    let month = words
        .iter()
        .rev()
        .find_map(|word| MONTHS.iter().position(|starts| starts.split(' ').any(|start| word.starts_with(start))));
    let (date, time) = match month {
        _ if numbers.first()?.len() == 4 => ([value(0)?, value(1)?, value(2)?], 3),
        Some(month) => ([value(1)?, month as i64 + 1, value(0)?], 2),
        None => return None,
    };
    let says = |half: &str| words.iter().any(|word| word == half);
    let hour = value(time).unwrap_or(0);
    let hour = if says("am") || says("pm") { hour % 12 + 12 * i64::from(says("pm")) } else { hour };
    let parts = [date[1], date[2], hour, value(time + 1).unwrap_or(0), value(time + 2).unwrap_or(0)];
    Some(parts.into_iter().fold(date[0], |order, part| order * 100 + part))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_ordered_in_each_language() {
        for (text, order) in [
            ("6 February 2024  9:48 PM", 20240206214800),
            ("1 March 2021  12:05 AM", 20210301000500),
            ("19. März 2023  14:28", 20230319142800),
            ("martes, 6 de mayo de 2025, 09:00", 20250506090000),
            ("3 juillet 2025 08:15", 20250703081500),
            ("2025/05/06 9:05:07 AM GMT+1", 20250506090507),
            ("2025-06-02 04:11:36 UTC", 20250602041136),
        ] {
            assert_eq!(time_order(text), Some(order), "{text}");
        }
        assert_eq!(time_order("5/6/2025 9:05:00"), None);
    }

    #[test]
    fn html_is_stripped_and_comparisons_are_not() {
        assert_eq!(strip_html("<!-- x --><p>2 &lt; x&nbsp;<b>or</b> y</p>"), "2 < x or y");
        assert_eq!(strip_html("a <b and c> d"), "a <b and c> d");
        assert_eq!(strip_html(r#"<p><img alt="" src="https://x/y/fig2.png"></p>"#), "[fig2.png]");
    }
}
