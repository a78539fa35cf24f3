//! The four item response models of Adair and Jaeger's Table 5, for one test.

use indexmap::IndexMap;
use itertools::Itertools;
use marking::Class;
use rayon::prelude::*;
use results::irt::{
    ENOUGH_FOR_2PL, ENOUGH_FOR_3PL, FEWEST_ITEMS, FEWEST_STUDENTS, IrtSummary, ItemCurve,
    ItemParameters, MISFIT_LEVEL, Misfit, ModelName, ModelResult, THETAS,
};
use results::unavailable::{Missing, Unavailable};
use scoring::{JudgedItem, Outcome};
use stats::describe::Sums;
use stats::irt::{self, Fit, Link, Model, Priors, Responses, Score, ScoreGroups};
use stats::parallel::map_all;
use tracing::debug_span;
use wording::text::some_of;
use wording::unavailable as say;

const MOST_ITEMS: usize = 1000;
/// Standard errors and the dimension check use an even sample of a larger class.
const SAMPLE: usize = 20_000;
/// A second dimension must be this much stronger than noise to matter.
const SECOND_DIMENSION: f64 = 1.15;
/// All that the models give.
pub(crate) struct Fitted {
    /// `None` for a model that was not fitted, or did not converge.
    pub models: IndexMap<ModelName, Option<ModelResult>>,
    pub summary: Option<IrtSummary>,
    /// For each member of the class, if there is a summary.
    pub abilities: Vec<irt::Ability>,
    pub unavailable: Vec<Unavailable>,
}

impl Default for Fitted {
    fn default() -> Self {
        Self {
            models: ModelName::ALL
                .into_iter()
                .map(|name| (name, None))
                .collect(),
            summary: None,
            abilities: Vec::new(),
            unavailable: Vec::new(),
        }
    }
}

fn model(name: ModelName) -> Model {
    let link = match name {
        ModelName::Logistic2 | ModelName::Logistic3 => Link::Logistic,
        ModelName::Normal2 | ModelName::Normal3 => Link::Normal,
    };
    Model {
        link,
        guessing: name.has_guessing(),
    }
}

pub(crate) fn fit_all(class: &Class<'_>, uses_priors: bool) -> Fitted {
    let varies = |item: &&JudgedItem<'_>| (1..item.seen()).contains(&item.count(Outcome::Correct));
    let items = class
        .dichotomous()
        .filter(varies)
        .filter(|_| !class.test.paper().by_position_only)
        .collect_vec();
    if class.size < FEWEST_STUDENTS || !(FEWEST_ITEMS..=MOST_ITEMS).contains(&items.len()) {
        let reason = say::irt_needs_more(FEWEST_STUDENTS, FEWEST_ITEMS);
        return Fitted {
            unavailable: vec![Unavailable::new(Missing::Irt, reason)],
            ..Fitted::default()
        };
    }
    let responses = responses(&items, class.size);
    let chance = |item: &&JudgedItem<'_>| {
        item.effective_options.map_or(0.2, |options| {
            if options.is_finite() {
                options.recip()
            } else {
                0.02
            }
        })
    };
    let priors = Priors {
        chance: items.iter().map(chance).collect(),
        in_force: uses_priors,
    };
    let fits = fit_each(&responses, &priors);

    let (sample, groups) = (responses.sample(SAMPLE), ScoreGroups::new(&responses));
    let sample = sample.as_ref().unwrap_or(&responses);
    let describe = |fit: &Option<Fit>| {
        let fit = fit.as_ref()?;
        let errors = irt::standard_errors(sample, class.size, fit, &priors);
        Some(describe(fit, &items, class.size, errors, groups.as_ref()))
    };
    // Standard errors need matrices of parameters by parameters, of which a long test has room for
    // one model's at a time.
    let described = if items.len() > MOST_ITEMS / 2 {
        fits.iter().map(describe).collect()
    } else {
        map_all(class.size * items.len(), &fits, describe)
    };
    let models: IndexMap<ModelName, Option<ModelResult>> =
        ModelName::ALL.into_iter().zip(described).collect();
    let unavailable = gaps(&models, uses_priors, groups.is_some());

    let aic = |name: ModelName| models[&name].as_ref().map(|model| model.aic);
    let (without, with) = (aic(ModelName::Logistic2), aic(ModelName::Logistic3));
    let guessing_fits_better = without.zip(with).map(|(without, with)| with < without);
    let chosen = if guessing_fits_better == Some(true) || without.is_none() {
        ModelName::Logistic3
    } else {
        ModelName::Logistic2
    };
    let Some(fit) = fits.iter().flatten().find(|fit| fit.model == model(chosen)) else {
        return Fitted {
            models,
            unavailable,
            ..Fitted::default()
        };
    };
    let abilities = irt::abilities(&responses, fit);
    let dimension = irt::dimensionality(sample, fit);
    let limit = dimension.map(|found| (found.noise_limit * SECOND_DIMENSION).max(1.5));
    let (group_abilities, curves) = if class.size >= ENOUGH_FOR_2PL {
        curves(fit, &items, &responses, &abilities)
    } else {
        Default::default()
    };
    let left_out = class
        .analysed()
        .filter(|item| !items.iter().any(|fitted| fitted.id == item.id));
    let summary = IrtSummary {
        model: chosen,
        guessing_fits_better,
        leans_on_priors: [ENOUGH_FOR_2PL, ENOUGH_FOR_3PL].map(|enough| class.size < enough),
        second_dimension: dimension.map(|found| found.eigenvalue).into(),
        second_dimension_limit: limit.into(),
        one_dimension_is_enough: dimension
            .zip(limit)
            .map(|(found, limit)| found.eigenvalue <= limit),
        left_out: left_out.map(|item| item.item.id.clone()).collect(),
        group_abilities,
        curves,
    };
    Fitted {
        models,
        summary: Some(summary),
        abilities,
        unavailable,
    }
}

/// Each model starts from the estimates of the one before.
fn fit_each(responses: &Responses, priors: &Priors) -> Vec<Option<Fit>> {
    let mut fits: Vec<Option<Fit>> = Vec::new();
    for name in ModelName::ALL {
        let _span = debug_span!("fit", model = name.title()).entered();
        let fit = irt::fit(
            responses,
            model(name),
            priors,
            fits.last().and_then(Option::as_ref),
        )
        .ok();
        tracing::trace!(cycles = fit.as_ref().map(|fit| fit.cycles));
        fits.push(fit);
    }
    fits
}

fn gaps(
    models: &IndexMap<ModelName, Option<ModelResult>>,
    uses_priors: bool,
    has_item_fit: bool,
) -> Vec<Unavailable> {
    let mut gaps = Vec::new();
    let failed = models
        .iter()
        .filter(|(_, model)| model.is_none())
        .map(|(name, _)| name.title())
        .collect_vec();
    if !failed.is_empty() {
        let advice = if uses_priors {
            ""
        } else {
            say::REMOVE_NO_PRIORS
        };
        gaps.push(Unavailable::new(
            Missing::Irt,
            say::not_converged(some_of(failed, 4), advice),
        ));
    }
    if !has_item_fit {
        gaps.push(Unavailable::new(Missing::Irt, say::NO_ITEM_FIT));
    }
    gaps
}

fn responses(items: &[&JudgedItem<'_>], students: usize) -> Responses {
    const ROWS: usize = 2048;
    let tables = items
        .iter()
        .map(|item| {
            item.table(Score::Missing, |judgement| {
                if judgement.outcome == Outcome::Correct {
                    Score::Right
                } else {
                    Score::Wrong
                }
            })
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
        scores
            .par_chunks_mut(ROWS * items.len())
            .enumerate()
            .for_each(fill)
    } else {
        fill((0, &mut scores))
    }
    Responses::new(scores, items.len())
}

fn describe(
    fit: &Fit,
    items: &[&JudgedItem<'_>],
    students: usize,
    errors: Option<Vec<irt::StandardErrors>>,
    groups: Option<&ScoreGroups>,
) -> ModelResult {
    let item_fits = groups.map_or(vec![None; items.len()], |groups| irt::item_fit(groups, fit));
    let parameters =
        |(at, (estimate, item_fit)): (usize, (&irt::Parameters, &Option<irt::ItemFit>))| {
            let errors = errors.as_ref().map(|errors| errors[at]);
            ItemParameters {
                id: items[at].item.id.clone(),
                a: estimate.a,
                d: estimate.d,
                c: estimate.c,
                b: (-estimate.d / estimate.a).into(),
                a_se: errors.map(|errors| errors.a).into(),
                d_se: errors.map(|errors| errors.d).into(),
                c_se: errors
                    .filter(|_| fit.model.guessing)
                    .map(|errors| errors.c)
                    .into(),
                b_se: errors.map(|errors| errors.b).into(),
                s_x2: item_fit.map(|found| found.chi_square).into(),
                df: item_fit.map(|found| found.df),
                p: item_fit.map(|found| found.p).into(),
                misfits: item_fit.is_some_and(|found| found.p < MISFIT_LEVEL),
            }
        };
    let described: Vec<ItemParameters> = fit
        .items
        .iter()
        .zip(&item_fits)
        .enumerate()
        .map(parameters)
        .collect();
    let (tested, estimated) = (
        item_fits.iter().flatten().count(),
        (fit.model.parameters_per_item() * items.len()) as f64,
    );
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
            .map(|&theta| {
                fit.items
                    .iter()
                    .map(|item| fit.model.at(item, theta).1)
                    .sum()
            })
            .collect(),
        items: described,
    }
}

/// Students of like ability, with how many of them saw each item and how many got it right.
#[derive(Clone)]
struct AbilityGroup {
    abilities: Sums,
    right: Vec<u32>,
    seen: Vec<u32>,
}

/// The model's curves, and the shares right in groups of like ability.
fn curves(
    fit: &Fit,
    items: &[&JudgedItem<'_>],
    responses: &Responses,
    abilities: &[irt::Ability],
) -> (Vec<f64>, Vec<ItemCurve>) {
    const CUTS: [f64; 6] = [-1.2, -0.65, -0.2, 0.2, 0.65, 1.2];
    let empty = AbilityGroup {
        abilities: Sums::default(),
        right: vec![0; items.len()],
        seen: vec![0; items.len()],
    };
    let mut groups = vec![empty; CUTS.len() + 1];
    for (student, ability) in abilities.iter().enumerate() {
        let group = &mut groups[CUTS.partition_point(|&cut| cut < ability.theta)];
        group.abilities.add(ability.theta);
        for ((right, seen), &score) in group
            .right
            .iter_mut()
            .zip(&mut group.seen)
            .zip(responses.row(student))
        {
            *right += u32::from(score == Score::Right);
            *seen += u32::from(score != Score::Missing);
        }
    }
    groups.retain(|group| group.abilities.count >= 5.0);
    let curve = |(at, item): (usize, &irt::Parameters)| ItemCurve {
        id: items[at].item.id.clone(),
        expected: THETAS
            .iter()
            .map(|&theta| fit.model.at(item, theta).0)
            .collect(),
        observed: groups
            .iter()
            .map(|group| (f64::from(group.right[at]) / f64::from(group.seen[at])).into())
            .collect(),
    };
    (
        groups
            .iter()
            .filter_map(|group| group.abilities.mean())
            .collect(),
        fit.items.iter().enumerate().map(curve).collect(),
    )
}
