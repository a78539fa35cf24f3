//! Moodle's Responses and Grades reports, in four languages, and Offline Quiz's raw data.

use itertools::Itertools;

use super::{Files, identity, option_text, points, shuffled, stem, text, wide, with_bom};
use crate::{Class, OPTIONS, Rows, id, letter, row};

pub(super) struct Moodle {
    lead: &'static str,
    /// Grade, question, response, right answer, mark, finished, average, May.
    words: [&'static str; 8],
    point: &'static str,
}

pub(super) const ENGLISH: Moodle = Moodle {
    lead: "Last name,First name,ID number,Email address,Status,Started,Completed,Duration",
    words: [
        "Grade",
        "Question",
        "Response",
        "Right answer",
        "Q.",
        "Finished",
        "Overall average",
        "May",
    ],
    point: ".",
};

pub(super) const GERMAN: Moodle = Moodle {
    lead: "Nachname,Vorname,ID-Nummer,E-Mail-Adresse,Status,Begonnen,Beendet,Dauer",
    words: [
        "Bewertung",
        "Frage",
        "Antwort",
        "Richtige Antwort",
        "F",
        "Beendet",
        "Gesamtdurchschnitt",
        "Mai",
    ],
    point: ",",
};

pub(super) const SPANISH: Moodle = Moodle {
    lead: "Apellido(s),Nombre,Número de ID,Dirección de correo,Estado,Comenzado \
         el,Finalizado,Tiempo requerido",
    words: [
        "Calificación",
        "Pregunta",
        "Respuesta",
        "Respuesta correcta",
        "P.",
        "Finalizado",
        "Promedio general",
        "mayo",
    ],
    point: ",",
};

pub(super) const FRENCH: Moodle = Moodle {
    lead: "Nom,Prénom,Numéro d'identification,Adresse de courriel,État,Commencé le,Terminé,Temps \
         utilisé",
    words: [
        "Note",
        "Question",
        "Réponse",
        "Réponse correcte",
        "Q.",
        "Terminé",
        "Moyenne globale",
        "mai",
    ],
    point: ",",
};

impl Moodle {
    fn number(&self, value: impl std::fmt::Display) -> String {
        format!("{value}{}00", self.point)
    }

    fn report(
        &self,
        class: &Class,
        heading: impl Fn(usize) -> Vec<String>,
        cells: impl Fn(usize, usize) -> Vec<String>,
    ) -> Rows {
        let lead = self
            .lead
            .split(',')
            .map(String::from)
            .chain([format!(
                "{}/{}",
                self.words[0],
                self.number(class.keys.len())
            )])
            .collect();
        let time = |minute: u8| format!("6 {} 2025  9:{minute:02}", self.words[7]);
        let who = |student: usize| {
            [
                identity(student),
                row![
                    self.words[5],
                    time(0),
                    time(35),
                    "35",
                    self.number(class.total(student))
                ],
            ]
            .concat()
        };
        wide(class, lead, heading, who, cells)
    }
}

pub(super) fn responses(class: &Class, language: Moodle) -> Files {
    let guarded = |text: &str| {
        if text.starts_with('-') {
            format!("'{text}")
        } else {
            text.into()
        }
    };
    let cells = |student: usize, item: usize| {
        let options = shuffled(OPTIONS, student * 1000 + item)
            .into_iter()
            .map(|option| option_text(item, option as u8))
            .join(if language.point == "." { "\n; " } else { "; " });
        row![
            format!("{}: {options}", stem(item)),
            class.answers[student][item]
                .map_or("-".into(), |_| guarded(text(class, student, item))),
            guarded(option_text(item, class.keys[item]))
        ]
    };
    vec![(
        "quiz.csv",
        with_bom(&language.report(
            class,
            |item| {
                language.words[1..4]
                    .iter()
                    .map(|word| format!("{word} {}", item + 1))
                    .collect()
            },
            cells,
        )),
    )]
}

pub(super) fn grades(class: &Class, language: Moodle) -> Files {
    let cell = |student: usize, item: usize| {
        row![class.answers[student][item].map_or("-".into(), |_| {
            language.number(points(class, student, item))
        })]
    };
    let mut rows = language.report(
        class,
        |item| {
            row![format!(
                "{} {} /{}",
                language.words[4],
                item + 1,
                language.number(1)
            )]
        },
        cell,
    );
    let averages = class.items().map(|_| language.number(1));
    rows.push(row![language.words[6], "", "", "", "", "", "", "", language.number(1); averages]);
    vec![("quiz.csv", with_bom(&rows))]
}

pub(super) fn offline_quiz(class: &Class) -> Files {
    let tick =
        |option: Option<u8>| option.map_or("99".into(), |option| letter(option).to_lowercase());
    let mut rows = wide(
        class,
        row!["First name", "Last name", "ID number", "Group"],
        |item| row![format!(" Question {}", item + 1)],
        |student| row!["Simulated", student, id(student), "A"],
        |student, item| row![tick(class.answers[student][item])],
    );
    rows.insert(
        1,
        row!["", " ", "correct", 1; class.keys.iter().map(|&key| tick(Some(key)))],
    );
    vec![("quiz.csv", with_bom(&rows))]
}
