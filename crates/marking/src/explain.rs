//! How one mark came about, from the code that made it.

use crate::as_filed::excusals;
use crate::sections::SectionMark;
use exam::{
    Adjustment, Answer, Hold, ItemId, Key, OptionSet, Place, Private, Quote, Role, SittingId,
};
use itertools::Itertools;
use scoring::{JudgedItem, KnowledgeState, Outcome};

use crate::class::Class;
use crate::worth::worth;
use crate::{Marker, Working, Worth};

/// One item of one attempt.
#[derive(Clone, Debug)]
pub struct Line {
    pub item: ItemId,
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
    /// The items that the student was let off.
    pub excused: Vec<ItemId>,
    /// In the order of the class's sections.
    pub sections: Vec<SectionMark>,
    /// Whether this is the attempt that gives the mark.
    pub counts: bool,
}

impl Marker<'_> {
    /// A student's finished attempts, in order.
    pub fn explain(&self, student: SittingId) -> Vec<Attempt> {
        let (class, mark) = (self.class(), self.mark(student));
        let attempt = |&sitting: &SittingId| {
            let version = class.test.version_of(sitting);
            let shown = class
                .items
                .iter()
                .filter(|item| item.response(sitting).answer != Answer::NotShown);
            let lines = shown
                .map(|item| line(class, item, sitting, version))
                .sorted_by_key(|line| line.position);
            Attempt {
                row: class.test.sittings()[sitting].row + 1,
                version: version.map(String::from),
                lines: lines.collect(),
                excused: excusals(class.test)
                    .filter(|&(excused, _)| excused == sitting)
                    .map(|(_, item)| item)
                    .collect(),
                sections: self.sections(sitting).collect(),
                working: self.reckoning.working(&self.reckoning.tally, sitting),
                counts: sitting == mark.sitting && mark.hold != Some(Hold::Attempts),
            }
        };
        class
            .cohort
            .attempts(&student)
            .iter()
            .map(attempt)
            .collect()
    }
}

fn line(
    class: &Class<'_>,
    judged: &JudgedItem<'_>,
    sitting: SittingId,
    version: Option<&str>,
) -> Line {
    let (item, judgement) = (judged.item, judged.of(sitting));
    let printing = item
        .printings
        .iter()
        .find(|printing| Some(printing.version.as_str()) == version);
    let as_printed = |master: OptionSet| -> OptionSet {
        master
            .iter()
            .map(|option| {
                printing
                    .and_then(|printing| printing.shuffle.iter().position(|&found| found == option))
                    .unwrap_or(option)
            })
            .collect()
    };
    let mut marking = item.marking.clone();
    if let Key::AnyOf(set) | Key::Exactly(set) = &mut marking.key {
        *set = as_printed(*set);
    }
    for part in &mut marking.part_credit {
        part.option = as_printed(OptionSet::one(part.option))
            .only()
            .unwrap_or(part.option);
    }
    let is_this = |adjustment: &&Adjustment| {
        adjustment.sitting == sitting
            && adjustment
                .replaced
                .is_some_and(|replaced| replaced.item == judged.id)
    };
    Line {
        item: judged.id,
        position: printing.map(|printing| printing.position),
        place: class.test.place_of(judged.id, sitting),
        answer: Private::new(judged.response(sitting).text.clone()),
        key: Quote::new(
            item.marking_text(&marking),
            judged.is_open_key(&item.marking.key),
        ),
        role: judged.role,
        outcome: judgement.outcome,
        state: judged
            .has_elimination_marks
            .then(|| judgement.knowledge_state()),
        differs_from_key: judgement.differs_from_key,
        adjustment: class
            .test
            .responses()
            .adjustments
            .iter()
            .find(is_this)
            .cloned(),
        worth: worth(class.policy, judged, judged.code(sitting)),
    }
}
