//! Every sitting's score under each method, with each method's reliability.

use exam::SittingId;
use itertools::Itertools;
use marking::Class;
use results::Reliability;
use scoring::ckm::Estimate;
use scoring::{JudgedItem, Method, MethodScores, MethodValues, PerMethod};
use stats::parallel::map_all;

use crate::alpha::{Alpha, AlphaBasis};

pub(crate) struct Scores(PerMethod<Option<Scored>>);

/// The scores under one method.
pub(crate) struct Scored {
    pub scores: MethodScores,
    pub reliability: Reliability,
    pub alpha_basis: AlphaBasis,
}

impl Scored {
    /// Over those of the `items` that the method can score; `None` if it is not available.
    pub fn new(class: &Class<'_>, method: Method, items: &[&JudgedItem<'_>]) -> Option<Self> {
        let values = MethodValues::new(method, items, &class.raw.outcomes, class.size)?;
        let totals = values.totals();
        let alpha = if class.test.paper().by_position_only {
            Alpha::default()
        } else {
            Alpha::new(&values, &totals.earned[..class.size], totals.item_variances)
        };
        let scores = values.scores(totals);
        Some(Self {
            reliability: alpha.reliability(&scores.score[..class.size]),
            alpha_basis: alpha.basis,
            scores,
        })
    }
}

impl Scores {
    pub fn new(class: &Class<'_>) -> Self {
        let items = class.items.iter().collect_vec();
        let cells = class.test.sittings().len() * items.len();
        let mut methods = map_all(cells, &Method::ALL, |&method| {
            Scored::new(class, method, &items)
        })
        .into_iter();
        Self(PerMethod::from_fn(|_| methods.next().flatten()))
    }

    /// `None` if the method is not available.
    pub fn by(&self, method: Method) -> Option<&Scored> {
        self.0[method].as_ref()
    }

    pub fn reliability(&self, method: Method) -> Reliability {
        self.by(method)
            .map(|scored| scored.reliability)
            .unwrap_or_default()
    }

    pub fn score(&self, method: Method, sitting: SittingId) -> Option<f64> {
        Some(self.by(method)?.scores.score[sitting]).filter(|score| score.is_finite())
    }

    /// For either form of CKM.
    pub fn estimate(&self, method: Method, sitting: SittingId) -> Option<Estimate> {
        let variance = self.by(method)?.scores.variance[sitting];
        Some(Estimate::new(
            self.score(method, sitting)?,
            Some(variance).filter(|variance| variance.is_finite()),
        ))
    }
}
