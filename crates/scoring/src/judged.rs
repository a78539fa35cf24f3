//! An item under one marking. Scores, marks, what-ifs and explanations all start from this.

use std::ops::AddAssign;

use exam::{Answers, Code, Item, ItemId, Kind, Marking, Response, Role, SittingId, Test};
use stats::describe::Sums;
use stats::parallel::map_all;

use crate::{Judgement, Method, Outcome, effective_options, judge};

pub struct JudgedItem<'a> {
    pub id: ItemId,
    pub item: &'a Item,
    answers: &'a Answers,
    pub marking: Marking,
    pub role: Role,
    /// One for each of the item's distinct responses.
    pub judgements: Vec<Judgement>,
    /// How many of the class gave each response.
    pub counts: Vec<usize>,
    /// One over the chance of a blind guess; see [`effective_options`].
    pub effective_options: Option<f64>,
    /// Whether it earns any share of its points, and so is neither right nor wrong.
    pub is_partial: bool,
    pub has_elimination_marks: bool,
    /// Whether any sitting at all was not shown it.
    pub has_gaps: bool,
}

impl<'a> JudgedItem<'a> {
    /// The class is the test's first `class_size` sittings.
    pub fn new(test: &'a Test, id: ItemId, marking: Marking, class_size: usize) -> Self {
        let (item, answers) = (&test.items()[id], test.answers(id));
        let judgements: Vec<Judgement> = answers
            .distinct
            .iter()
            .map(|response| judge(item, &marking, response))
            .collect();
        let mut counts = vec![0; judgements.len()];
        for &code in &answers.codes[..class_size] {
            counts[usize::from(code)] += 1;
        }
        let is_part_mark = |judgement: &Judgement| judgement.credit > 0.0 && judgement.credit < 1.0;
        Self {
            id,
            item,
            answers,
            role: item.role(&marking),
            effective_options: effective_options(item, &marking.key),
            is_partial: match item.kind {
                Kind::Marked => true,
                Kind::SeveralChoices => judgements.iter().any(is_part_mark),
                Kind::Choice | Kind::Text | Kind::Number => false,
            },
            has_elimination_marks: judgements
                .iter()
                .any(|judgement| judgement.elimination.is_some()),
            has_gaps: counts[0] > 0 || answers.codes[class_size..].contains(&0),
            marking,
            judgements,
            counts,
        }
    }

    /// Under the marking in force.
    pub fn in_force(test: &'a Test, id: ItemId, class_size: usize) -> Self {
        Self::new(test, id, test.items()[id].marking.clone(), class_size)
    }

    /// Under the marking that it had before any correction.
    pub fn original(test: &'a Test, id: ItemId, class_size: usize) -> Self {
        Self::new(test, id, test.items()[id].original.clone(), class_size)
    }

    /// Every item under the marking in force.
    pub fn all(test: &'a Test, class_size: usize) -> Vec<Self> {
        let ids: Vec<ItemId> = test.item_ids().collect();
        map_all(test.sittings().len() * ids.len(), &ids, |&id| {
            Self::in_force(test, id, class_size)
        })
    }

    /// The variance of the points that the class earned on it.
    pub fn variance(&self) -> f64 {
        let mut sums = Sums::default();
        for (judgement, count) in self.tally() {
            sums.add_times(self.points() * judgement.credit, count as f64);
        }
        sums.variance().unwrap_or(0.0)
    }

    pub fn points(&self) -> f64 {
        self.marking.points
    }

    /// For each sitting, which of the distinct responses it gave.
    pub fn codes(&self) -> &'a [Code] {
        &self.answers.codes
    }

    pub fn code(&self, sitting: SittingId) -> usize {
        self.answers.codes[sitting].into()
    }

    pub fn responses(&self) -> &'a [Response] {
        &self.answers.distinct
    }

    pub fn response(&self, sitting: SittingId) -> &'a Response {
        self.answers.of(sitting)
    }

    pub fn of(&self, sitting: SittingId) -> &Judgement {
        &self.judgements[self.code(sitting)]
    }

    /// How many of the class saw it.
    pub fn seen(&self) -> usize {
        self.counts[1..].iter().sum()
    }

    /// The judgements that the class's responses had, with how many had each.
    pub fn tally(&self) -> impl Iterator<Item = (&Judgement, usize)> {
        self.judgements
            .iter()
            .zip(self.counts.iter().copied())
            .skip(1)
    }

    pub fn count(&self, outcome: Outcome) -> usize {
        self.tally()
            .filter(|(judgement, _)| judgement.outcome == outcome)
            .map(|(_, count)| count)
            .sum()
    }

    /// Whether the method gives this item a value.
    pub fn enters(&self, method: Method) -> bool {
        let is_suited = match method {
            Method::Dichotomous | Method::Formula => true,
            Method::Elimination | Method::Coombs | Method::Arnold => self.has_elimination_marks,
            Method::Ckm | Method::CkmNoPartial => !self.is_partial,
        };
        self.role == Role::Analysed && is_suited
    }

    /// An answer's value under any method but CKM, which depends on the student's other answers. It
    /// is NaN where the method needs a number of options that is not known.
    pub fn value(&self, method: Method, judgement: &Judgement) -> f64 {
        match (method, judgement.elimination) {
            (Method::Formula, _) if !self.is_partial => {
                judgement.formula(self.effective_options.unwrap_or(f64::NAN))
            }
            (Method::Elimination, Some(marks)) => marks.adair_jaeger,
            (Method::Coombs, Some(marks)) => marks.coombs,
            (Method::Arnold, Some(marks)) => marks.arnold,
            _ => judgement.credit,
        }
    }

    /// A value for each distinct response, the first of which is `not_shown`.
    pub fn table<T>(&self, not_shown: T, value: impl FnMut(&Judgement) -> T) -> Vec<T> {
        [not_shown]
            .into_iter()
            .chain(self.judgements[1..].iter().map(value))
            .collect()
    }

    /// Adds to each sitting's sum the `table`'s value for its response.
    pub fn add_to<T: Copy + AddAssign>(&self, sums: &mut [T], table: &[T]) {
        for (sum, &code) in sums.iter_mut().zip(self.codes()) {
            *sum += table[usize::from(code)];
        }
    }
}
