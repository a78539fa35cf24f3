//! On data simulated from each model.

use itemwise_stats::irt::{self, Fit, Model, Parameters, Priors, Responses, Score, ScoreGroups};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::StandardNormal;

pub struct Simulated {
    items: Vec<Parameters>,
    pub responses: Responses,
    pub priors: Priors,
}

/// The second half of the items measure an ability that correlates `kinship` with the first half's.
pub fn simulate(
    seed: u64,
    model: Model,
    people: usize,
    items: usize,
    missing: f64,
    kinship: f64,
) -> Simulated {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let scale = if model.link == irt::Link::Normal {
        1.702
    } else {
        1.0
    };
    let mut item = |_| Parameters {
        a: random.random_range(0.8..1.8) / scale,
        d: random.random_range(-1.5..1.5) / scale,
        c: if model.guessing { 0.25 } else { 0.0 },
    };
    let parameters: Vec<Parameters> = (0..items).map(&mut item).collect();
    let mut scores = Vec::new();
    for _ in 0..people {
        let [first, other]: [f64; 2] = [(); 2].map(|()| random.sample(StandardNormal));
        let thetas = [
            first,
            kinship * first + (1.0 - kinship * kinship).sqrt() * other,
        ];
        for (at, item) in parameters.iter().enumerate() {
            // A threshold drawn from the link's own distribution, so that no curve of ours is used.
            let uniform: f64 = random.random();
            let noise: f64 = if model.link == irt::Link::Normal {
                random.sample(StandardNormal)
            } else {
                (uniform / (1.0 - uniform)).ln()
            };
            let is_right =
                random.random_bool(item.c) || item.a * thetas[2 * at / items] + item.d > noise;
            scores.push(if random.random_bool(missing) {
                Score::Missing
            } else {
                [Score::Wrong, Score::Right][usize::from(is_right)]
            });
        }
    }
    Simulated {
        items: parameters,
        responses: Responses::new(scores, items),
        priors: Priors {
            chance: vec![0.25; items],
            in_force: true,
        },
    }
}

impl Simulated {
    pub fn fit(&self, model: Model) -> Fit {
        irt::fit(&self.responses, model, &self.priors, None).unwrap()
    }
}

#[test]
fn parameters_are_recovered_within_their_standard_errors() {
    for (model, missing) in Model::ALL
        .into_iter()
        .flat_map(|model| [(model, 0.0), (model, 0.4)])
    {
        let data = simulate(1, model, 4000, 40, missing, 1.0);
        let fit = data.fit(model);
        let sample = data.responses.sample(2500).unwrap();
        let errors = irt::standard_errors(&sample, 4000, &fit, &data.priors).unwrap();
        let misses =
            fit.items
                .iter()
                .zip(&data.items)
                .zip(&errors)
                .flat_map(|((ours, truth), errors)| {
                    [
                        (ours.a - truth.a) / errors.a,
                        (ours.d - truth.d) / errors.d,
                        (truth.d / truth.a - ours.d / ours.a) / errors.b,
                    ]
                });
        let root_mean_square = (misses.map(|miss| miss * miss).sum::<f64>() / 120.0).sqrt();
        assert!(
            (0.6..1.35).contains(&root_mean_square),
            "{model:?} with {missing} missing: {root_mean_square}"
        );
        assert!(
            fit.items
                .iter()
                .zip(&data.items)
                .all(|(ours, truth)| (ours.c - truth.c).abs() < 0.15)
                && fit.cycles < 60,
            "{model:?}"
        );
    }
}

#[test]
fn item_fit_rejects_about_one_true_item_in_twenty() {
    for (model, people, missing) in Model::ALL
        .into_iter()
        .map(|model| (model, 1000, 0.0))
        .chain([(Model::ALL[0], 200, 0.0), (Model::ALL[0], 400, 0.2)])
    {
        let tests = (0..25).map(|seed| simulate(seed, model, people, 20, missing, 1.0));
        let fits: Vec<irt::ItemFit> = tests
            .flat_map(|data| {
                irt::item_fit(
                    &ScoreGroups::new(&data.responses).unwrap(),
                    &data.fit(model),
                )
            })
            .flatten()
            .collect();
        let rejected = fits.iter().filter(|fit| fit.p < 0.05).count() as f64 / fits.len() as f64;
        println!("{model:?}, {people} people, {missing} missing: {rejected}");
        assert!(fits.len() == 500 && (0.02..=0.08).contains(&rejected));
    }
}

#[test]
fn a_second_dimension_stands_out_from_noise() {
    let model = Model::ALL[0];
    let strength = |seed, kinship| {
        let data = simulate(seed, model, 600, 24, 0.0, kinship);
        irt::dimensionality(&data.responses, &data.fit(model))
            .map(|found| found.eigenvalue / found.noise_limit)
            .unwrap()
    };
    assert!(
        (0..10).all(|seed| (0.8..1.1).contains(&strength(seed, 1.0)) && strength(seed, 0.4) > 1.3)
    );
}

#[test]
fn five_hundred_items_with_perfect_and_zero_scores_do_not_overflow() {
    let data = simulate(3, Model::ALL[2], 200, 500, 0.0, 1.0);
    let rows = (0..200)
        .flat_map(|person| data.responses.row(person).to_vec())
        .chain([Score::Right; 500])
        .chain([Score::Wrong; 500]);
    let responses = Responses::new(rows.collect(), 500);
    for model in Model::ALL {
        let fit = irt::fit(&responses, model, &data.priors, None).unwrap();
        let abilities = irt::abilities(&responses, &fit);
        assert!(
            fit.log_likelihood.is_finite()
                && abilities[200].theta > 3.0
                && abilities[201].theta < -3.0,
            "{model:?}"
        );
        assert!(
            irt::item_fit(&ScoreGroups::new(&responses).unwrap(), &fit)
                .iter()
                .flatten()
                .all(|fit| fit.chi_square.is_finite())
        );
    }
}

#[test]
fn a_very_large_class_reaches_the_same_mode_by_way_of_a_sample() {
    // At this size the priors move the estimates by next to nothing, and without them no sample is
    // used.
    let (model, mut data) = (
        Model::ALL[0],
        simulate(5, Model::ALL[0], 31_000, 8, 0.0, 1.0),
    );
    let sampled = data.fit(model);
    data.priors.in_force = false;
    assert!((sampled.log_likelihood - data.fit(model).log_likelihood).abs() < 0.01);
}

#[test]
fn a_perfect_scale_does_not_converge_without_priors() {
    let scores = (0..60).flat_map(|person| {
        (0..5).map(move |item| {
            if person % 6 > item {
                Score::Right
            } else {
                Score::Wrong
            }
        })
    });
    let (responses, priors) = (Responses::new(scores.collect(), 5), |in_force| Priors {
        chance: vec![0.25; 5],
        in_force,
    });
    assert!(irt::fit(&responses, Model::ALL[0], &priors(false), None).is_err());
    assert!(irt::fit(&responses, Model::ALL[0], &priors(true), None).is_ok());
}

#[test]
fn information_is_the_squared_slope_over_the_variance() {
    for (model, theta) in Model::ALL
        .into_iter()
        .flat_map(|model| [-2.0, 0.3, 1.5].map(|theta| (model, theta)))
    {
        let item = Parameters {
            a: 1.3,
            d: -0.4,
            c: if model.guessing { 0.2 } else { 0.0 },
        };
        let (p, information) = model.at(&item, theta);
        let slope = (model.at(&item, theta + 1e-5).0 - model.at(&item, theta - 1e-5).0) / 2e-5;
        assert!(
            (information - slope * slope / (p * (1.0 - p))).abs() < 1e-8,
            "{model:?} at {theta}"
        );
    }
}

#[test]
fn a_sample_keeps_the_spread_of_scores_whatever_the_order_of_the_rows() {
    let all = simulate(2, Model::ALL[0], 1000, 12, 0.0, 1.0).responses;
    let rows = |responses: &Responses| {
        (0..responses.people())
            .map(|person| responses.row(person).to_vec())
            .collect::<Vec<_>>()
    };
    let right = |row: &Vec<Score>| row.iter().filter(|&&score| score == Score::Right).count();
    let mut scores: Vec<usize> = rows(&all).iter().map(right).collect();
    scores.sort();
    let sample = rows(&all.sample(100).unwrap());
    assert!(
        sample
            .iter()
            .map(right)
            .eq(scores.into_iter().skip(5).step_by(10))
    );
    let reversed = Responses::new(rows(&all).into_iter().rev().flatten().collect(), 12);
    assert_eq!(rows(&reversed.sample(100).unwrap()), sample);
    assert!(all.sample(1000).is_none());
}

#[test]
fn item_fit_is_refused_where_nearly_everyone_saw_other_items() {
    let groups =
        |people| ScoreGroups::new(&simulate(4, Model::ALL[0], people, 110, 0.1, 1.0).responses);
    assert!(groups(300).is_some() && groups(500).is_none());
}

/// A wrong direction still ends at the mode, so only the count of E-steps shows it.
#[test]
fn the_mode_is_found_in_few_steps_and_fewer_from_the_other_link() {
    for (models, most) in [
        ([Model::ALL[0], Model::ALL[1]], 16),
        ([Model::ALL[2], Model::ALL[3]], 21),
    ] {
        let data = simulate(6, models[0], 1500, 30, 0.1, 1.0);
        let (first, afresh) = (data.fit(models[0]), data.fit(models[1]));
        let second = irt::fit(&data.responses, models[1], &data.priors, Some(&first)).unwrap();
        assert!(
            (2..=most).contains(&first.cycles) && second.cycles < afresh.cycles,
            "{models:?}"
        );
    }
}

/// Full steps overshoot on these, so they need the line search.
#[test]
fn small_classes_with_items_that_work_backwards_converge() {
    for (seed, model) in (0..40).flat_map(|seed| Model::ALL.map(|model| (seed, model))) {
        let data = simulate(seed, Model::ALL[2], 40, 30, 0.0, 1.0);
        let flip = |(item, &score): (usize, &Score)| {
            if (item % 4 == 0) == (score == Score::Right) {
                Score::Wrong
            } else {
                Score::Right
            }
        };
        let scores =
            (0..40).flat_map(|person| data.responses.row(person).iter().enumerate().map(flip));
        assert!(
            irt::fit(
                &Responses::new(scores.collect(), 30),
                model,
                &data.priors,
                None
            )
            .is_ok(),
            "{seed} {model:?}"
        );
    }
}
