//! The four item response models of Adair and Jaeger's Table 5, for one test.

use exam::Figure;
use itertools::Itertools;
use rayon::prelude::*;
use scoring::Outcome;
use serde::{Deserialize, Serialize};
use stats::irt::{self, Fit, Link, Model, Priors, Responses, Score, ScoreGroups};
use tracing::debug_span;

use crate::Results;
use crate::class::{Class, map_all};
use crate::judged::Judged;
use crate::unavailable::{Missing, Unavailable};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ModelName {
    #[serde(rename = "2pl_logistic")]
    Logistic2,
    #[serde(rename = "2pl_normal")]
    Normal2,
    #[serde(rename = "3pl_logistic")]
    Logistic3,
    #[serde(rename = "3pl_normal")]
    Normal3,
}

impl ModelName {
    pub const ALL: [Self; 4] = [Self::Logistic2, Self::Normal2, Self::Logistic3, Self::Normal3];

    pub fn title(self) -> &'static str {
        ["2PL logistic", "2PL normal", "3PL logistic", "3PL normal"][self as usize]
    }

    pub fn has_guessing(self) -> bool {
        matches!(self, Self::Logistic3 | Self::Normal3)
    }

    fn model(self) -> Model {
        let link = if matches!(self, Self::Normal2 | Self::Normal3) { Link::Normal } else { Link::Logistic };
        Model { link, guessing: self.has_guessing() }
    }
}

pub const FEWEST_STUDENTS: usize = 30;
pub const FEWEST_ITEMS: usize = 5;
const MOST_ITEMS: usize = 1000;
/// Below these the 2PL and the 3PL estimates lean on the priors.
pub const ENOUGH_STUDENTS: [usize; 2] = [200, 1000];
/// Standard errors and the dimension check use an even sample of a larger class.
const SAMPLE: usize = 20_000;
pub const MISFIT_LEVEL: f64 = 0.05;
/// A second dimension must be this much stronger than noise to matter.
const SECOND_DIMENSION: f64 = 1.15;
/// Curves are given at these abilities.
pub const THETAS: [f64; 13] = [-3.0, -2.5, -2.0, -1.5, -1.0, -0.5, 0.0, 0.5, 1.0, 1.5, 2.0, 2.5, 3.0];

#[derive(Clone, Debug, Serialize)]
pub struct ModelResult {
    pub log_likelihood: f64,
    pub aic: f64,
    pub bic: f64,
    #[serde(flatten)]
    pub fit: Misfit,
    /// Test information at [`THETAS`].
    pub information: Vec<f64>,
    pub items: Vec<ItemParameters>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Misfit {
    /// Items whose S-X2 has p below 0.05; `None` if none could be tested.
    pub misfit: Option<usize>,
    pub tested: usize,
    pub expected_by_chance: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct ItemParameters {
    pub id: String,
    pub a: f64,
    pub d: f64,
    pub c: f64,
    pub b: Figure,
    pub a_se: Figure,
    pub d_se: Figure,
    pub c_se: Figure,
    pub b_se: Figure,
    pub s_x2: Figure,
    pub df: Option<usize>,
    pub p: Figure,
    pub misfits: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct IrtSummary {
    /// The logistic model with the lower AIC, which gives the abilities and the curves.
    pub model: ModelName,
    /// Whether allowing for guessing fits better, by AIC; `None` unless both were fitted.
    pub guessing_fits_better: Option<bool>,
    /// For 2PL and 3PL, whether the class is so small that estimates lean on the priors.
    pub leans_on_priors: [bool; 2],
    pub second_dimension: Figure,
    pub second_dimension_limit: Figure,
    pub one_dimension_is_enough: Option<bool>,
    /// Items without variance or with partial marks.
    pub left_out: Vec<String>,
    /// The mean ability of each group in `curves`. Both are empty in a small class.
    pub group_abilities: Vec<f64>,
    pub curves: Vec<ItemCurve>,
}

#[derive(Clone, Debug, Serialize)]
pub struct ItemCurve {
    pub id: String,
    /// At [`THETAS`].
    pub expected: Vec<f64>,
    pub observed: Vec<Figure>,
}

pub(crate) fn fit_all(class: &Class<'_>, results: &mut Results) {
    let varies = |item: &&Judged<'_>| (1..item.seen()).contains(&item.count(Outcome::Correct));
    let items: Vec<&Judged<'_>> = class.dichotomous().filter(varies).filter(|_| !class.test.by_position_only).collect();
    if class.size < FEWEST_STUDENTS || !(FEWEST_ITEMS..=MOST_ITEMS).contains(&items.len()) {
        let reason = format!(
            "Item response models need at least {FEWEST_STUDENTS} students, and from {FEWEST_ITEMS} to 1,000 items \
             that some got right and some wrong."
        );
        return results.unavailable.push(Unavailable::new(Missing::Irt, reason));
    }
    let responses = responses(&items, class.size);
    let chance = |item: &&Judged<'_>| item.n.map_or(0.2, |n| if n.is_finite() { n.recip() } else { 0.02 });
    let priors = Priors { chance: items.iter().map(chance).collect(), in_force: class.policy.irt_priors };
    let mut fits: Vec<Option<Fit>> = Vec::new();
    for name in ModelName::ALL {
        let _span = debug_span!("fit", model = name.title()).entered();
        let fit = irt::fit(&responses, name.model(), &priors, fits.last().and_then(Option::as_ref)).ok();
        tracing::trace!(cycles = fit.as_ref().map(|fit| fit.cycles));
        fits.push(fit);
    }

    let (sample, groups) = (responses.sample(SAMPLE), ScoreGroups::new(&responses));
    let sample = sample.as_ref().unwrap_or(&responses);
    let describe = |fit: &Option<Fit>| {
        fit.as_ref().map(|fit| {
            describe(fit, &items, class.size, irt::standard_errors(sample, class.size, fit, &priors), groups.as_ref())
        })
    };
    // Standard errors need matrices of parameters by parameters, of which a long test has room for one model's at a
    // time.
    let models = if items.len() > MOST_ITEMS / 2 {
        fits.iter().map(describe).collect()
    } else {
        map_all(class.size * items.len(), &fits, describe)
    };
    results.irt = ModelName::ALL.into_iter().zip(models).collect();

    let failed = results.irt.iter().filter(|(_, model)| model.is_none()).map(|(name, _)| name.title()).collect_vec();
    if !failed.is_empty() {
        let advice = if priors.in_force { "" } else { " Without priors that is common; remove irt_priors = false." };
        results.unavailable.push(Unavailable::new(
            Missing::Irt,
            format!("The fit did not converge for {}.{advice}", exam::text::some_of(failed, 4)),
        ));
    }
    if groups.is_none() {
        results.unavailable.push(Unavailable::new(
            Missing::Irt,
            "Item fit is not available, as students saw too many different sets of items.",
        ));
    }

    let [without, with] =
        [ModelName::Logistic2, ModelName::Logistic3].map(|name| results.irt[&name].as_ref().map(|model| model.aic));
    let guessing_fits_better = without.zip(with).map(|(without, with)| with < without);
    let chosen = if guessing_fits_better == Some(true) || without.is_none() {
        ModelName::Logistic3
    } else {
        ModelName::Logistic2
    };
    if let Some(fit) = &fits[chosen as usize] {
        let abilities = irt::abilities(&responses, fit);
        for student in &mut results.students {
            let ability = abilities.get(student.sitting);
            (student.ability, student.ability_se) =
                (ability.map(|ability| ability.theta).into(), ability.map(|ability| ability.standard_error).into());
        }
        let dimension = irt::dimensionality(sample, fit);
        let limit = dimension.map(|found| (found.noise_limit * SECOND_DIMENSION).max(1.5));
        let (group_abilities, curves) = if class.size >= ENOUGH_STUDENTS[0] {
            curves(fit, &items, &responses, &abilities)
        } else {
            Default::default()
        };
        results.irt_summary = Some(IrtSummary {
            model: chosen,
            guessing_fits_better,
            leans_on_priors: ENOUGH_STUDENTS.map(|enough| class.size < enough),
            second_dimension: dimension.map(|found| found.eigenvalue).into(),
            second_dimension_limit: limit.into(),
            one_dimension_is_enough: dimension.zip(limit).map(|(found, limit)| found.eigenvalue <= limit),
            left_out: class
                .analysed()
                .filter(|item| !items.iter().any(|fitted| fitted.index == item.index))
                .map(|item| item.item.id.clone())
                .collect(),
            group_abilities,
            curves,
        });
    }
}

fn responses(items: &[&Judged<'_>], students: usize) -> Responses {
    const ROWS: usize = 2048;
    let tables = items
        .iter()
        .map(|item| {
            item.table(
                Score::Missing,
                |judgement| if judgement.outcome == Outcome::Correct { Score::Right } else { Score::Wrong },
            )
        })
        .collect_vec();
    let fill = |(block, rows): (usize, &mut [Score])| {
        for (column, (item, table)) in items.iter().zip(&tables).enumerate() {
            rows.chunks_exact_mut(items.len())
                .zip(&item.codes()[block * ROWS..])
                .for_each(|(row, &code)| row[column] = table[usize::from(code)]);
        }
    };
    let mut scores = vec![Score::Wrong; students * items.len()];
    if students > ROWS {
        scores.par_chunks_mut(ROWS * items.len()).enumerate().for_each(fill)
    } else {
        fill((0, &mut scores))
    }
    Responses::new(scores, items.len())
}

fn describe(
    fit: &Fit,
    items: &[&Judged<'_>],
    students: usize,
    errors: Option<Vec<[f64; 4]>>,
    groups: Option<&ScoreGroups>,
) -> ModelResult {
    let item_fits = groups.map_or(vec![None; items.len()], |groups| irt::item_fit(groups, fit));
    let parameters = |(at, (estimate, item_fit)): (usize, (&irt::Parameters, &Option<irt::ItemFit>))| {
        let [a_se, d_se, c_se, b_se] = errors.as_ref().map_or([Figure::NONE; 4], |errors| errors[at].map(Figure::from));
        ItemParameters {
            id: items[at].item.id.clone(),
            a: estimate.a,
            d: estimate.d,
            c: estimate.c,
            b: (-estimate.d / estimate.a).into(),
            a_se,
            d_se,
            c_se: if fit.model.guessing { c_se } else { Figure::NONE },
            b_se,
            s_x2: item_fit.map(|found| found.chi_square).into(),
            df: item_fit.map(|found| found.df),
            p: item_fit.map(|found| found.p).into(),
            misfits: item_fit.is_some_and(|found| found.p < MISFIT_LEVEL),
        }
    };
    let described: Vec<ItemParameters> = fit.items.iter().zip(&item_fits).enumerate().map(parameters).collect();
    let (tested, estimated) =
        (item_fits.iter().flatten().count(), (fit.model.parameters_per_item() * items.len()) as f64);
    ModelResult {
        log_likelihood: fit.log_likelihood,
        aic: 2.0 * estimated - 2.0 * fit.log_likelihood,
        bic: estimated * (students as f64).ln() - 2.0 * fit.log_likelihood,
        fit: Misfit {
            misfit: (tested > 0).then(|| described.iter().filter(|item| item.misfits).count()),
            tested,
            expected_by_chance: MISFIT_LEVEL * tested as f64,
        },
        information: THETAS
            .iter()
            .map(|&theta| fit.items.iter().map(|item| fit.model.at(item, theta).1).sum())
            .collect(),
        items: described,
    }
}

/// The model's curves, and the shares right in groups of like ability.
fn curves(
    fit: &Fit,
    items: &[&Judged<'_>],
    responses: &Responses,
    abilities: &[irt::Ability],
) -> (Vec<f64>, Vec<ItemCurve>) {
    const CUTS: [f64; 6] = [-1.2, -0.65, -0.2, 0.2, 0.65, 1.2];
    let mut groups = vec![(stats::describe::Sums::default(), vec![[0u32; 3]; items.len()]); CUTS.len() + 1];
    for (student, ability) in abilities.iter().enumerate() {
        let (thetas, counts) = &mut groups[CUTS.partition_point(|&cut| cut < ability.theta)];
        thetas.add(ability.theta);
        counts.iter_mut().zip(responses.row(student)).for_each(|(counts, &score)| counts[score as usize] += 1);
    }
    groups.retain(|(thetas, _)| thetas.count >= 5.0);
    let curve = |(at, item): (usize, &irt::Parameters)| ItemCurve {
        id: items[at].item.id.clone(),
        expected: THETAS.iter().map(|&theta| fit.model.at(item, theta).0).collect(),
        observed: groups
            .iter()
            .map(|(_, counts)| counts[at])
            .map(|[wrong, right, _]| (f64::from(right) / f64::from(wrong + right)).into())
            .collect(),
    };
    (groups.iter().filter_map(|(thetas, _)| thetas.mean()).collect(), fit.items.iter().enumerate().map(curve).collect())
}
