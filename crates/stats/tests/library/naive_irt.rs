//! All four models against a second implementation that takes no shortcut: plain sums over the
//! nodes, derivatives by differences, and S-X2 by listing every pattern of answers.

use itemwise_stats::irt::{
    self, Fit, Link, Model, Parameters, Priors, Responses, Score, ScoreGroups,
};
use nalgebra::{DMatrix, DVector};
use statrs::distribution::{ChiSquared, ContinuousCDF, Normal};

use crate::assert_near;
use crate::irt::{Simulated, simulate};

const ITEMS: usize = 6;

fn nodes() -> impl Iterator<Item = f64> {
    (-30..=30).map(|step| f64::from(step) / 5.0)
}

fn logistic(z: f64) -> f64 {
    1.0 / (1.0 + (-z).exp())
}

fn logit(p: f64) -> f64 {
    (p / (1.0 - p)).ln()
}

/// P(right), by item and node.
struct Curves(Vec<Vec<f64>>);

impl Curves {
    fn new(link: Link, items: &[Parameters]) -> Self {
        let cdf = |z: f64| {
            if link == Link::Normal {
                Normal::standard().cdf(z)
            } else {
                logistic(z)
            }
        };
        let curve = |item: &Parameters| {
            nodes()
                .map(|theta| item.c + (1.0 - item.c) * cdf(item.a * theta + item.d))
                .collect()
        };
        Self(items.iter().map(curve).collect())
    }

    /// The probability of each node and these answers together.
    fn joint(&self, row: &[Score]) -> DVector<f64> {
        let mut joint =
            DVector::from_vec(nodes().map(|theta| (-theta * theta / 2.0).exp()).collect());
        joint /= joint.sum();
        for (curve, score) in self
            .0
            .iter()
            .zip(row)
            .filter(|(_, score)| **score != Score::Missing)
        {
            joint
                .iter_mut()
                .zip(curve)
                .for_each(|(joint, p)| *joint *= if *score == Score::Right { *p } else { 1.0 - p });
        }
        joint
    }

    /// The posterior mean of a value given at each node.
    fn mean(&self, row: &[Score], values: impl Iterator<Item = f64>) -> f64 {
        let joint = self.joint(row);
        joint
            .iter()
            .zip(values)
            .map(|(joint, value)| joint * value)
            .sum::<f64>()
            / joint.sum()
    }
}

fn rows(responses: &Responses) -> impl Iterator<Item = &[Score]> {
    (0..responses.people()).map(|person| responses.row(person))
}

/// The log posterior as a function of each item's a, d and logit c in turn.
struct Objective<'a> {
    model: Model,
    priors: &'a Priors,
    patterns: Vec<(&'a [Score], f64)>,
}

impl<'a> Objective<'a> {
    fn new(model: Model, data: &'a Simulated) -> Self {
        let mut patterns = std::collections::HashMap::new();
        rows(&data.responses).for_each(|row| *patterns.entry(row).or_insert(0.0) += 1.0);
        Self {
            model,
            priors: &data.priors,
            patterns: patterns.into_iter().collect(),
        }
    }

    fn width(&self) -> usize {
        if self.model.guessing { 3 } else { 2 }
    }

    fn point(&self, fit: &Fit) -> DVector<f64> {
        let values = fit.items.iter().flat_map(|item| {
            [item.a, item.d, logit(item.c)]
                .into_iter()
                .take(self.width())
        });
        DVector::from_vec(values.collect())
    }

    fn log_likelihood(&self, point: &DVector<f64>) -> f64 {
        let item = |values: &[f64]| Parameters {
            a: values[0],
            d: values[1],
            c: values.get(2).map_or(0.0, |&c| logistic(c)),
        };
        let curves = Curves::new(
            self.model.link,
            &point
                .as_slice()
                .chunks(self.width())
                .map(item)
                .collect::<Vec<_>>(),
        );
        self.patterns
            .iter()
            .map(|(row, count)| count * curves.joint(row).sum().ln())
            .sum()
    }

    fn at(&self, point: &DVector<f64>) -> f64 {
        let metric = if self.model.link == Link::Normal {
            1.702
        } else {
            1.0
        };
        let deviate = |(index, value): (usize, &f64)| match index % self.width() {
            0 => metric * value - 1.0,
            1 => metric * value / 3.0,
            _ => (value - logit(self.priors.chance[index / self.width()])) / 0.5,
        };
        let squares: f64 = point.iter().enumerate().map(deviate).map(|z| z * z).sum();
        self.log_likelihood(point)
            - if self.priors.in_force {
                squares / 2.0
            } else {
                0.0
            }
    }

    /// The gradient, and the inverse of minus the Hessian.
    fn derivatives(&self, point: &DVector<f64>) -> (DVector<f64>, DMatrix<f64>) {
        const STEP: f64 = 2e-3;
        let size = point.len();
        let step =
            |axis: usize| DVector::from_fn(size, |row, _| if row == axis { STEP } else { 0.0 });
        let slope = |from: &DVector<f64>, axis: usize| {
            (self.at(&(from + step(axis))) - self.at(&(from - step(axis)))) / (2.0 * STEP)
        };
        let curvature = |a: usize, b: usize| {
            (slope(&(point - step(a)), b) - slope(&(point + step(a)), b)) / (2.0 * STEP)
        };
        let lower = DMatrix::from_fn(
            size,
            size,
            |a, b| if a >= b { curvature(a, b) } else { 0.0 },
        );
        (
            DVector::from_fn(size, |axis, _| slope(point, axis)),
            lower.cholesky().unwrap().inverse(),
        )
    }
}

/// Each model on complete answers and on incomplete ones, in more than one block of people.
fn cases() -> impl Iterator<Item = (Model, Simulated)> {
    let case = |model, (people, missing)| (model, simulate(7, model, people, ITEMS, missing, 1.0));
    Model::ALL
        .into_iter()
        .flat_map(move |model| [(1300, 0.0), (700, 0.1)].map(|shape| case(model, shape)))
}

#[test]
fn the_estimate_is_the_mode_and_its_errors_are_the_curvature_there() {
    let without_priors = cases().take(4).map(|(model, mut data)| {
        data.priors.in_force = false;
        (model, data)
    });
    for (model, data) in cases().chain(without_priors) {
        let (fit, objective) = (data.fit(model), Objective::new(model, &data));
        let point = objective.point(&fit);
        assert_near(fit.log_likelihood, objective.log_likelihood(&point), 1e-9);
        let (gradient, covariance) = objective.derivatives(&point);
        let errors_from_the_mode = gradient.dot(&(&covariance * &gradient)).sqrt();
        assert!(
            errors_from_the_mode < 0.01,
            "{model:?}: {errors_from_the_mode}"
        );

        let errors =
            irt::standard_errors(&data.responses, data.responses.people(), &fit, &data.priors)
                .unwrap();
        for (index, (item, errors)) in fit.items.iter().zip(errors).enumerate() {
            let (a, d) = (index * objective.width(), index * objective.width() + 1);
            let b = -item.d / item.a;
            let of_b =
                (b * b * covariance[(a, a)] + 2.0 * b * covariance[(a, d)] + covariance[(d, d)])
                    / (item.a * item.a);
            let of_c = if model.guessing {
                covariance[(d + 1, d + 1)] * (item.c * (1.0 - item.c)).powi(2)
            } else {
                0.0
            };
            let variances = [covariance[(a, a)], covariance[(d, d)], of_c, of_b];
            [errors.a, errors.d, errors.c, errors.b]
                .into_iter()
                .zip(variances)
                .for_each(|(error, variance)| assert_near(error, variance.sqrt(), 5e-3));
        }
    }
}

#[test]
fn curves_and_abilities() {
    for (model, data) in cases() {
        let fit = data.fit(model);
        let curves = Curves::new(model.link, &fit.items);
        nodes()
            .zip(&curves.0[0])
            .for_each(|(theta, &p)| assert_near(model.at(&fit.items[0], theta).0, p, 1e-8));
        let abilities = irt::abilities(&data.responses, &fit);
        assert_eq!(abilities.len(), data.responses.people());
        for (ability, row) in abilities.iter().zip(rows(&data.responses)) {
            let theta = curves.mean(row, nodes());
            assert!((ability.theta - theta).abs() < 1e-8, "{model:?}");
            assert_near(
                ability.standard_error,
                curves
                    .mean(row, nodes().map(|node| (node - theta).powi(2)))
                    .sqrt(),
                1e-8,
            );
        }
    }
}

#[test]
fn the_second_dimension() {
    for (model, data) in cases() {
        let (fit, people) = (data.fit(model), data.responses.people());
        let curves = Curves::new(model.link, &fit.items);
        let mut residuals = DMatrix::from_fn(people, ITEMS, |person, item| {
            let row = data.responses.row(person);
            let expected = curves.mean(row, curves.0[item].iter().copied());
            if row[item] == Score::Missing {
                0.0
            } else {
                f64::from(row[item] == Score::Right) - expected
            }
        });
        residuals
            .column_iter_mut()
            .for_each(|mut column| column /= column.norm());
        let found = irt::dimensionality(&data.responses, &fit).unwrap();
        assert_near(
            found.eigenvalue,
            residuals.singular_values().max().powi(2),
            1e-8,
        );

        // Johnstone's centre and scale for the largest eigenvalue, at Tracy and Widom's 99% point.
        let answers = rows(&data.responses)
            .flatten()
            .filter(|&&score| score != Score::Missing)
            .count() as f64;
        let (n, k, seen) = (
            answers / ITEMS as f64,
            ITEMS as f64,
            answers / people as f64,
        );
        let centre = (n.sqrt() + k.sqrt()).powi(2);
        let scale = centre.sqrt() * (n.powf(-0.5) + k.powf(-0.5)).powf(1.0 / 3.0);
        assert_near(
            found.noise_limit,
            (centre + 2.02 * scale) / n / (1.0 - 1.0 / seen),
            1e-9,
        );
    }
}

fn number_right(row: &[Score]) -> usize {
    row.iter().filter(|&&score| score == Score::Right).count()
}

/// The chance of each item being right, for a person who saw the items in `row` and had its score.
fn chances_given_score(curves: &Curves, row: &[Score]) -> [f64; ITEMS] {
    let pattern = |bits: usize| -> [Score; ITEMS] {
        std::array::from_fn(|item| {
            if row[item] == Score::Missing {
                Score::Missing
            } else {
                [Score::Wrong, Score::Right][bits >> item & 1]
            }
        })
    };
    let alike = (0..1 << ITEMS)
        .map(pattern)
        .filter(|pattern| number_right(pattern) == number_right(row));
    let weighted: Vec<_> = alike
        .map(|pattern| (pattern, curves.joint(&pattern).sum()))
        .collect();
    let mass = |wanted: &dyn Fn(&[Score]) -> bool| {
        weighted
            .iter()
            .filter(|(pattern, _)| wanted(pattern))
            .map(|(_, p)| p)
            .sum::<f64>()
    };
    std::array::from_fn(|item| mass(&|pattern| pattern[item] == Score::Right) / mass(&|_| true))
}

/// These classes are large enough that no score groups merge.
#[test]
fn item_fit() {
    for (model, data) in cases() {
        let fit = data.fit(model);
        let curves = Curves::new(model.link, &fit.items);
        // By item and score: people, those right, and those expected to be.
        let mut groups = [[[0.0; 3]; ITEMS]; ITEMS];
        for row in rows(&data.responses)
            .filter(|row| row.contains(&Score::Right) && row.contains(&Score::Wrong))
        {
            let chances = chances_given_score(&curves, row);
            for item in (0..ITEMS).filter(|&item| row[item] != Score::Missing) {
                let [people, right, expected] = &mut groups[item][number_right(row)];
                *people += 1.0;
                *right += f64::from(row[item] == Score::Right);
                *expected += chances[item];
            }
        }
        let found = irt::item_fit(&ScoreGroups::new(&data.responses).unwrap(), &fit);
        let is_unmerged = |groups: &[[f64; 3]]| {
            groups
                .iter()
                .all(|[people, _, expected]| expected.min(people - expected) >= 1.0)
        };
        let unmerged: Vec<usize> = (0..ITEMS)
            .filter(|&item| is_unmerged(&groups[item][1..]))
            .collect();
        assert!(unmerged.len() >= 3, "{model:?}");
        for item in unmerged {
            let term = |&[people, right, expected]: &[f64; 3]| {
                let (observed, expected) = (right / people, expected / people);
                people * (observed - expected).powi(2) / (expected * (1.0 - expected))
            };
            let (chi_square, df) = (
                groups[item][1..].iter().map(term).sum(),
                if model.guessing { 2 } else { 3 },
            );
            let found = found[item].unwrap();
            assert_near(found.chi_square, chi_square, 1e-6);
            assert_near(
                found.p,
                ChiSquared::new(df as f64).unwrap().sf(chi_square),
                1e-6,
            );
            assert_eq!(found.df, df);
        }
    }
}

#[test]
fn item_fit_needs_more_score_groups_than_parameters() {
    let has_fit = |model: Model| {
        let data = simulate(8, model, 800, 4, 0.0, 1.0);
        irt::item_fit(
            &ScoreGroups::new(&data.responses).unwrap(),
            &data.fit(model),
        )[0]
        .is_some()
    };
    assert_eq!([Model::ALL[0], Model::ALL[2]].map(has_fit), [true, false]);
}
