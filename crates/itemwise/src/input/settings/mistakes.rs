//! What is wrong with a settings file that does not parse.

use exam::{Diagnostic, Place};
use wording::detail;
use wording::problem::SettingsProblem;
use wording::text::shortened;

/// Says where a settings file is wrong, and suggests the nearest word for one that is not known.
pub(crate) fn explain(place: &Place, text: &str, error: &toml::de::Error) -> Diagnostic {
    let line = error
        .span()
        .and_then(|span| text.get(..span.start))
        .map(|before| before.matches('\n').count());
    let at = line.map_or(String::new(), |line| detail::on_line(line + 1));
    let mut quoted = error.message().split('`').skip(1).step_by(2);
    if let Some(word) = quoted
        .next()
        .filter(|_| error.message().starts_with("unknown"))
    {
        let likeness = |known: &str| strsim::jaro_winkler(word, known);
        let nearest = quoted
            .filter(|known| likeness(known) > 0.7)
            .max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        let kind = if error.message().starts_with("unknown field") {
            "setting"
        } else {
            "value"
        };
        // A word that is like none of ours may be anything, even a student's ID.
        let Some(nearest) = nearest else {
            return place
                .has(SettingsProblem::StrangeWord { kind, at })
                .found(word);
        };
        return place.has(SettingsProblem::UnknownWord {
            kind,
            word: word.into(),
            at,
            nearest: nearest.into(),
        });
    }
    let found = line
        .and_then(|line| text.lines().nth(line))
        .map_or(String::new(), |line| {
            detail::found_line(shortened(line, 60))
        });
    place
        .has(SettingsProblem::NotUnderstood { at })
        .with_detail(detail::found_and_reader_says(
            &found,
            error.message().trim(),
        ))
}
