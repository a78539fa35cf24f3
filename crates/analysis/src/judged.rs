//! An item under one marking. Scores, marks, what-ifs and explanations all start from this.

use exam::{Code, Item, Kind, Marking, Role, Test};
use scoring::{Judgement, Method, Outcome};
use stats::describe::Sums;

pub(crate) struct Judged<'a> {
    pub index: usize,
    pub item: &'a Item,
    pub marking: Marking,
    pub role: Role,
    /// One for each of the item's responses.
    pub judgements: Vec<Judgement>,
    /// How many of the class gave each response.
    pub counts: Vec<usize>,
    /// The effective number of options.
    pub n: Option<f64>,
    /// Whether it earns any share of its points, and so is neither right nor wrong.
    pub is_partial: bool,
    pub has_elimination_marks: bool,
    /// Whether any sitting at all was not shown it.
    pub has_gaps: bool,
}

impl<'a> Judged<'a> {
    pub fn new(test: &'a Test, index: usize, marking: Marking, class_size: usize) -> Self {
        let item = &test.items[index];
        let judgements: Vec<Judgement> =
            item.responses.iter().map(|response| scoring::judge(item, &marking, response)).collect();
        let mut counts = vec![0; judgements.len()];
        item.codes[..class_size].iter().for_each(|&code| counts[usize::from(code)] += 1);
        Self {
            index,
            item,
            role: item.role(&marking),
            n: scoring::effective_options(item, &marking.key),
            is_partial: match item.kind {
                Kind::Marked => true,
                Kind::SeveralChoices => {
                    judgements.iter().any(|judgement| judgement.credit > 0.0 && judgement.credit < 1.0)
                }
                Kind::Choice | Kind::Text => false,
            },
            has_elimination_marks: judgements.iter().any(|judgement| judgement.elimination.is_some()),
            has_gaps: counts[0] > 0 || item.codes[class_size..].contains(&0),
            marking,
            judgements,
            counts,
        }
    }

    /// Every item under the marking in force.
    pub fn all(test: &'a Test, class_size: usize) -> Vec<Self> {
        let indices: Vec<usize> = (0..test.items.len()).collect();
        let judge = |&index: &usize| Self::new(test, index, test.items[index].marking.clone(), class_size);
        crate::class::map_all(test.sittings.len() * test.items.len(), &indices, judge)
    }

    /// Of the points that the class earned on it.
    pub fn variance(&self) -> f64 {
        let mut sums = Sums::default();
        self.tally().for_each(|(judgement, count)| sums.add_times(self.points() * judgement.credit, count as f64));
        sums.variance().unwrap_or(0.0)
    }

    pub fn points(&self) -> f64 {
        self.marking.points
    }

    pub fn codes(&self) -> &'a [Code] {
        &self.item.codes
    }

    pub fn of(&self, sitting: usize) -> &Judgement {
        &self.judgements[usize::from(self.item.codes[sitting])]
    }

    /// How many of the class saw it.
    pub fn seen(&self) -> usize {
        self.counts[1..].iter().sum()
    }

    /// The judgements that the class's responses had, with how many had each.
    pub fn tally(&self) -> impl Iterator<Item = (&Judgement, usize)> {
        self.judgements.iter().zip(self.counts.iter().copied()).skip(1)
    }

    pub fn count(&self, outcome: Outcome) -> usize {
        self.tally().filter(|(judgement, _)| judgement.outcome == outcome).map(|(_, count)| count).sum()
    }

    /// Whether the method gives this item a value.
    pub fn enters(&self, method: Method) -> bool {
        self.role == Role::Analysed
            && if method.is_elimination() { self.has_elimination_marks } else { !(method.is_ckm() && self.is_partial) }
    }

    /// An answer's value under any method but CKM, which depends on the student's other answers.
    /// NaN where the method needs a number of options that is not known.
    pub fn value(&self, method: Method, judgement: &Judgement) -> f64 {
        match (method, judgement.elimination) {
            (Method::Formula, _) if !self.is_partial => judgement.formula(self.n.unwrap_or(f64::NAN)),
            (Method::Elimination, Some(marks)) => marks.adair_jaeger,
            (Method::Coombs, Some(marks)) => marks.coombs,
            (Method::Arnold, Some(marks)) => marks.arnold,
            _ => judgement.credit,
        }
    }

    /// A value for each response; `not_shown` for the first.
    pub fn table<T>(&self, not_shown: T, value: impl FnMut(&Judgement) -> T) -> Vec<T> {
        [not_shown].into_iter().chain(self.judgements[1..].iter().map(value)).collect()
    }
}

/// Adds to each sitting's sum the table's value for its code.
pub(crate) fn accumulate<T: Copy + std::ops::AddAssign>(sums: &mut [T], codes: &[Code], table: &[T]) {
    for (sum, &code) in sums.iter_mut().zip(codes) {
        *sum += table[usize::from(code)];
    }
}
