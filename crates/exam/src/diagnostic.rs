//! A problem at a place, with what only staff may know of it.

use serde::{Deserialize, Serialize};
use wording::detail;
use wording::problem::{Problem, Severity, Wording};
use wording::text::{printable, quoted, shortened, some_of};

use crate::{Place, Private};

/// Where a [`Problem`] is, what it is, and what to do about it. Whatever can identify a student
/// comes out of it only as [`Private`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnostic(Box<Parts>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Parts {
    #[serde(default)]
    kind: String,
    severity: Severity,
    #[serde(flatten)]
    place: Place,
    cause: String,
    remedy: String,
    /// The students or cell contents concerned.
    detail: Private,
    /// Settings of which any one settles the matter.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    choices: Vec<Choice>,
    /// The test that the choices are for.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    test: String,
}

/// One way to read something ambiguous, with the setting that chooses it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    /// A line of `itemwise.toml`, which may quote a cell.
    pub setting: Private,
    /// Completes "if".
    pub condition: String,
}

impl Choice {
    pub fn new(setting: impl Into<String>, condition: impl Into<String>) -> Self {
        Self {
            setting: Private::new(setting.into()),
            condition: condition.into(),
        }
    }
}

impl Place {
    pub fn has(&self, problem: impl Problem) -> Diagnostic {
        let kind: &str = problem.clone().into();
        let Wording {
            severity,
            cause,
            remedy,
            ..
        } = problem.wording();
        Diagnostic(Box::new(Parts {
            kind: kind.into(),
            severity,
            place: self.clone(),
            cause,
            remedy,
            detail: Private::default(),
            choices: Vec::new(),
            test: String::new(),
        }))
    }
}

impl Diagnostic {
    pub fn with_detail(mut self, detail: impl Into<String>) -> Self {
        self.0.detail = Private::new(detail.into());
        self
    }

    /// Adds what the cell holds.
    pub fn found(self, content: &str) -> Self {
        self.with_detail(detail::found(shortened(content, 60)))
    }

    /// Adds who or what is concerned.
    pub fn naming<T: AsRef<str>>(self, names: impl IntoIterator<Item = T>) -> Self {
        self.with_detail(detail::concerns(some_of(names, 10)))
    }

    /// Adds the settings for `test` that would each settle the matter.
    pub fn offering(mut self, test: &str, choices: impl IntoIterator<Item = Choice>) -> Self {
        self.0.choices = choices.into_iter().collect();
        if !self.0.choices.is_empty() {
            self.0.test = test.into();
        }
        self
    }

    /// For one whose file has turned out to be named after a student.
    pub fn hide_file_name(&mut self) {
        self.0.place = std::mem::take(&mut self.0.place).with_private_name();
    }

    /// Such as `key.no_key`.
    pub fn kind(&self) -> &str {
        &self.0.kind
    }

    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    pub fn is_error(&self) -> bool {
        self.severity() == Severity::Error
    }

    pub fn place(&self) -> &Place {
        &self.0.place
    }

    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    pub fn detail(&self) -> &Private {
        &self.0.detail
    }

    pub fn choices(&self) -> &[Choice] {
        &self.0.choices
    }

    /// What to do, for anyone to read.
    pub fn remedy(&self) -> String {
        let setting = if self.0.choices.is_empty() {
            ""
        } else {
            detail::CHECK_PRINTS_SETTING
        };
        format!("{} {setting}", self.0.remedy).trim().into()
    }
}

#[expect(
    clippy::disallowed_methods,
    reason = "What is made here is private again."
)]
impl Diagnostic {
    /// Where it is, and what was found there.
    pub fn evidence(&self) -> Private {
        self.0
            .place
            .in_full()
            .map(|place| detail::detail_in(place, self.0.detail.reveal()))
    }

    /// The remedy with its choices, as one paragraph.
    pub fn advice(&self) -> Private {
        let choices = self
            .0
            .choices
            .iter()
            .map(|choice| detail::choice_in_line(choice.setting.reveal(), &choice.condition));
        Private::new(self.remedy_before_choices() + &choices.collect::<String>())
    }

    /// All of it, as lines for a terminal.
    pub fn in_full(&self) -> Private {
        let mut text = format!(
            "{}: {}",
            self.0.severity.name(),
            self.0.place.in_full().reveal()
        );
        for line in [
            &self.0.cause,
            self.0.detail.reveal(),
            &self.remedy_before_choices(),
        ] {
            if !line.is_empty() {
                text += &format!("\n  {}", printable(line));
            }
        }
        // Each is valid TOML as it stands, so that it can be pasted.
        for choice in &self.0.choices {
            text += &detail::choice_as_setting(
                printable(choice.setting.reveal()),
                printable(&choice.condition),
            );
        }
        Private::new(text)
    }

    fn remedy_before_choices(&self) -> String {
        let Parts {
            remedy,
            choices,
            test,
            ..
        } = &*self.0;
        if choices.is_empty() {
            return remedy.clone();
        }
        let start = if remedy.is_empty() {
            "Put".into()
        } else {
            detail::or_put(remedy)
        };
        detail::put_the_line(&start, quoted(test))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use wording::problem::CompanionProblem;

    #[test]
    fn text_from_a_file_cannot_drive_the_terminal() {
        let problem = Place::file("a\u{1b}[2J.csv")
            .has(CompanionProblem::AdjustedTwice)
            .found("x\ny\u{202e}");
        let expected = "error: a\u{fffd}[2J.csv\n  An earlier row adjusts the same answer.\n  Found \"x \
             y\u{fffd}\".\n  Keep one of the two.";
        assert_eq!(problem.in_full(), Private::new(expected));
    }
}
