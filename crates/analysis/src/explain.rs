//! How one mark came about, from the code that made it.

use exam::{Adjustment, Answer, Hold, Place, Private, Quote, Role};
use scoring::{KnowledgeState, Outcome};

use crate::class::Class;
use crate::judged::Judged;
use crate::marks::{Marker, Working, Worth, worth};
use crate::scores::Scores;
use crate::{Analysis, Student};

/// One item of one attempt.
#[derive(Clone, Debug)]
pub struct Line {
    /// Into the test's items.
    pub item: usize,
    /// Its place on this student's paper, from 1, where that is known.
    pub position: Option<usize>,
    pub place: Place,
    /// As the student's paper has them, whatever the master's letters.
    pub answer: Private,
    pub key: Quote,
    pub role: Role,
    pub outcome: Outcome,
    pub state: Option<KnowledgeState>,
    pub differs_from_key: bool,
    pub adjustment: Option<Adjustment>,
    pub worth: Worth,
}

#[derive(Clone, Debug)]
pub struct Attempt {
    pub row: u32,
    pub version: Option<String>,
    pub lines: Vec<Line>,
    pub working: Working,
    /// Whether this is the attempt that gives the mark.
    pub counts: bool,
}

impl Analysis {
    /// Calls `each` with a function that gives any student's finished attempts, in order.
    pub fn explaining<T>(&self, each: impl FnOnce(&(dyn Fn(&Student) -> Vec<Attempt> + Sync)) -> T) -> T {
        let (test, size) = (&self.test, self.cohort.size);
        let items = Judged::all(test, size);
        let scores = Scores::new(test, &items, size);
        let class = Class { test, policy: &self.policy, size, items: &items, scores: &scores };
        let marker = Marker::new(&class, &self.cohort, &Default::default());
        let attempt = |sitting: usize, counted: usize| {
            let version = test.version_of(sitting).map(String::from);
            let shown = items.iter().filter(|item| item.item.response(sitting).answer != Answer::NotShown);
            let mut lines: Vec<Line> = shown.map(|item| line(&class, item, sitting, version.as_deref())).collect();
            lines.sort_by_key(|line| line.position);
            Attempt {
                row: test.sittings[sitting].row + 1,
                version,
                lines,
                working: marker.working(&marker.tally, sitting),
                counts: sitting == counted,
            }
        };
        each(&|student| {
            let counted = if student.withheld == Some(Hold::Attempts) {
                usize::MAX
            } else {
                marker.mark(&marker.tally, student.sitting).sitting
            };
            self.cohort.attempts(&student.sitting).iter().map(|&sitting| attempt(sitting, counted)).collect()
        })
    }
}

fn line(class: &Class<'_>, judged: &Judged<'_>, sitting: usize, version: Option<&str>) -> Line {
    let (item, judgement) = (judged.item, judged.of(sitting));
    let printing = item.printings.iter().find(|printing| Some(printing.version.as_str()) == version);
    let as_printed = |master: exam::OptionSet| {
        master
            .iter()
            .map(|option| {
                printing
                    .and_then(|printing| printing.shuffle.iter().position(|&found| found == option))
                    .unwrap_or(option)
            })
            .collect()
    };
    let key = match &item.marking.key {
        exam::Key::AnyOf(set) => exam::Key::AnyOf(as_printed(*set)),
        exam::Key::Exactly(set) => exam::Key::Exactly(as_printed(*set)),
        key => key.clone(),
    };
    let is_this = |adjustment: &&Adjustment| {
        adjustment.sitting == sitting && adjustment.replaced.is_some_and(|(index, _)| index == judged.index)
    };
    Line {
        item: judged.index,
        position: printing.map(|printing| printing.position),
        place: class.test.place_of(item, sitting),
        answer: Private::new(item.response(sitting).text.clone()),
        key: Quote::new(item.key_text(&key), judged.is_open_key(&item.marking.key)),
        role: judged.role,
        outcome: judgement.outcome,
        state: judged.has_elimination_marks.then(|| judgement.knowledge_state()),
        differs_from_key: judgement.differs_from_key,
        adjustment: class.test.adjustments.iter().find(is_this).cloned(),
        worth: worth(class.policy, judged, item.codes[sitting].into()),
    }
}
