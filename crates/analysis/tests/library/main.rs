//! From bytes to results, without the command line or typst.

#![expect(clippy::disallowed_methods, reason = "The students here are invented.")]

mod course;
mod dressed;
mod exports;
mod fuzz;
mod layouts;
mod marks;
mod plan;
mod properties;
mod reading;
mod remedies;
mod review;
mod totals;

use ingest::{Companions, InputFile, Reading};
use itemwise_analysis::{Analysis, Options, analyse};
use marking::Scripts;
use marking::lines::MarkLine;
use marking::policy::Policy;

/// An answer file and its companions, as text.
#[derive(Clone, Default)]
pub struct Input {
    pub answers: Vec<u8>,
    pub key: Option<String>,
    pub adjustments: Option<String>,
    pub roster: Option<String>,
    pub reading: Reading,
    pub policy: Policy,
    pub options: Options,
    /// The settings of the plan so far.
    stated: toml::Table,
}

pub struct Marked {
    pub lines: Vec<MarkLine>,
    pub diagnostics: Vec<exam::Diagnostic>,
}

pub fn input(answers: impl AsRef<[u8]>) -> Input {
    Input {
        answers: answers.as_ref().into(),
        ..Input::default()
    }
}

impl Input {
    pub fn key(self, key: &str) -> Self {
        Self {
            key: Some(key.into()),
            ..self
        }
    }

    /// With these lines of settings in force too.
    pub fn set(mut self, settings: &str) -> Self {
        for (name, value) in settings.parse::<toml::Table>().expect("settings are TOML") {
            match name.as_str() {
                "options" => self.reading.options = value.try_into().unwrap(),
                "omit_codes" => self.reading.omit_codes = value.try_into().unwrap(),
                "wrong_codes" => self.reading.wrong_codes = value.try_into().unwrap(),
                "scoring" => {
                    (self.policy.scoring, self.reading.has_scoring) =
                        (value.try_into().unwrap(), true)
                }
                "attempt" => self.policy.attempt = value.try_into().unwrap(),
                "same_paper" => self.policy.same_paper = value.try_into().unwrap(),
                "out_of" => {
                    (self.policy.scale.out_of, self.reading.is_scaled) =
                        (value.try_into().unwrap(), true)
                }
                "ignore_notes" => self.reading.ignore_notes = value.try_into().unwrap(),
                "pass_mark" => self.policy.scale.pass_mark = value.try_into().unwrap(),
                _ => drop(self.stated.insert(name, value)),
            }
        }
        self.reading.plan = self
            .stated
            .clone()
            .try_into()
            .expect("the rest state the plan");
        self
    }

    pub fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    /// The analysis, or the messages that refuse it.
    pub fn attempt(&self, name: &str) -> Result<Analysis, String> {
        let scripts = self
            .scripts(name)
            .map_err(|problems| problems.iter().map(crate::in_full).collect::<String>())?;
        Ok(analyse(scripts, &self.options, Default::default()))
    }

    /// The marks alone, which is quicker.
    pub fn read(&self, name: &str) -> Result<Marked, Vec<exam::Diagnostic>> {
        let scripts = self.scripts(name)?;
        let marker = marking::Marker::new(&scripts);
        let marks = marker.marks();
        Ok(Marked {
            lines: scripts.lines(&marks),
            diagnostics: itemwise_analysis::diagnostics(&marker, &marks, &self.options),
        })
    }

    fn scripts(&self, name: &str) -> Result<Scripts, Vec<exam::Diagnostic>> {
        let file = |name: &str, text: &Option<String>| {
            text.clone()
                .map(|text| InputFile::new(name.into(), text.into()))
        };
        let (key, adjustments, roster) = (
            file("key.csv", &self.key),
            file("adjustments.csv", &self.adjustments),
            file("roster.csv", &self.roster),
        );
        let companions = Companions {
            standard: None,
            parts: Vec::new(),
            keys: key.iter().collect(),
            adjustments: adjustments.as_ref(),
            roster: roster.as_ref(),
            test_path: "quiz".into(),
        };
        let sheet = ingest::open(
            InputFile::new(name.into(), self.answers.clone()),
            None,
            |_| false,
        )
        .map_err(|problem| vec![problem])?
        .into_iter()
        .next()
        .ok_or(Vec::new())?;
        let test = sheet
            .read(name.into(), &self.reading, &companions)
            .map_err(|refusal| refusal.problems)?;
        Ok(Scripts::new(test, self.policy.clone()))
    }

    #[track_caller]
    pub fn analysed(&self) -> Analysis {
        self.attempt("quiz.csv")
            .unwrap_or_else(|problems| panic!("{problems}"))
    }

    /// Each line of the marks file as `id=mark`.
    #[track_caller]
    pub fn marks(&self) -> String {
        let line = |recorded: &marking::lines::MarkLine| {
            format!(
                "{}={}",
                recorded.id,
                recorded
                    .mark
                    .get()
                    .map_or(String::new(), |mark| mark.to_string())
            )
        };
        self.analysed()
            .lines()
            .iter()
            .map(line)
            .collect::<Vec<_>>()
            .join(" ")
    }

    #[track_caller]
    pub fn is_refused(&self, words: &[&str]) {
        assert_says(
            &self
                .attempt("quiz.csv")
                .err()
                .expect("it should be refused"),
            words,
        );
    }

    #[track_caller]
    pub fn says(&self, words: &[&str]) {
        assert_says(
            &self
                .analysed()
                .results
                .diagnostics
                .iter()
                .map(crate::in_full)
                .collect::<String>(),
            words,
        );
    }
}

pub fn in_full(diagnostic: &exam::Diagnostic) -> String {
    diagnostic.in_full().reveal().into()
}

pub fn text(quote: &exam::Quote) -> &str {
    match quote {
        exam::Quote::Open(text) => text,
        exam::Quote::Private(text) => text.reveal(),
    }
}

#[track_caller]
pub fn assert_says(text: &str, words: &[&str]) {
    assert!(
        words.iter().all(|word| text.contains(word)),
        "expected {words:?} in:\n{text}"
    );
}

#[track_caller]
pub fn assert_near(ours: exam::Figure, expected: f64) {
    assert!(
        (ours.or_nan() - expected).abs() < 1e-9,
        "{ours:?} for {expected}"
    );
}
