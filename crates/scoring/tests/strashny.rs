//! The published figures of Strashny (2002), "A New Scoring Algorithm for Multiple-Choice Tests:
//! Conditional Knowledge Model". Its tables were rounded twice, hence the tolerances.

// Some of the paper's figures happen to lie near 1/pi and the like.
#![allow(clippy::approx_constant)]

use itemwise_scoring::ckm::{Counts, Knowledge, Posterior, quality};
use itemwise_scoring::{Method, Outcome};

/// n, then for two omit rates: the means given correct and incorrect, and the two variances.
#[rustfmt::skip]
const TABLE_1: [[f64; 9]; 20] = [
    [2.0, 0.667, -0.667, 0.222, 0.222, 0.702, -0.702, 0.209, 0.209],
    [3.0, 0.750, -0.600, 0.188, 0.240, 0.779, -0.638, 0.172, 0.231],
    [4.0, 0.800, -0.571, 0.160, 0.245, 0.825, -0.611, 0.145, 0.238],
    [5.0, 0.833, -0.556, 0.139, 0.247, 0.855, -0.595, 0.124, 0.241],
    [6.0, 0.857, -0.546, 0.122, 0.248, 0.876, -0.585, 0.109, 0.243],
    [7.0, 0.875, -0.539, 0.109, 0.249, 0.892, -0.579, 0.097, 0.244],
    [8.0, 0.889, -0.533, 0.099, 0.249, 0.904, -0.574, 0.087, 0.245],
    [9.0, 0.900, -0.529, 0.090, 0.249, 0.914, -0.570, 0.079, 0.245],
    [10.0, 0.909, -0.526, 0.083, 0.249, 0.922, -0.567, 0.072, 0.246],
    [f64::INFINITY, 1.000, -0.500, 0.000, 0.250, 1.000, -0.541, 0.000, 0.248],
    [2.0, 0.741, -0.741, 0.192, 0.192, 0.833, -0.833, 0.139, 0.139],
    [3.0, 0.811, -0.682, 0.153, 0.217, 0.882, -0.790, 0.104, 0.166],
    [4.0, 0.851, -0.656, 0.127, 0.226, 0.909, -0.769, 0.083, 0.178],
    [5.0, 0.877, -0.641, 0.108, 0.230, 0.926, -0.758, 0.069, 0.184],
    [6.0, 0.896, -0.632, 0.094, 0.233, 0.938, -0.750, 0.059, 0.188],
    [7.0, 0.909, -0.625, 0.083, 0.234, 0.946, -0.745, 0.051, 0.190],
    [8.0, 0.920, -0.620, 0.074, 0.236, 0.952, -0.741, 0.045, 0.192],
    [9.0, 0.928, -0.616, 0.067, 0.236, 0.957, -0.738, 0.041, 0.194],
    [10.0, 0.935, -0.614, 0.061, 0.237, 0.962, -0.735, 0.037, 0.195],
    [f64::INFINITY, 1.000, -0.588, 0.000, 0.242, 1.000, -0.714, 0.000, 0.204],
];

/// As Table 1, with partial knowledge.
#[rustfmt::skip]
const TABLE_2: [[f64; 9]; 20] = [
    [2.0, 0.273, -0.273, 0.259, 0.259, 0.287, -0.287, 0.269, 0.269],
    [3.0, 0.305, -0.193, 0.275, 0.275, 0.318, -0.204, 0.283, 0.288],
    [4.0, 0.328, -0.155, 0.284, 0.282, 0.341, -0.164, 0.291, 0.297],
    [5.0, 0.347, -0.132, 0.291, 0.286, 0.360, -0.140, 0.297, 0.302],
    [6.0, 0.362, -0.116, 0.296, 0.290, 0.375, -0.123, 0.301, 0.306],
    [7.0, 0.375, -0.105, 0.299, 0.293, 0.387, -0.111, 0.304, 0.309],
    [8.0, 0.386, -0.096, 0.302, 0.295, 0.398, -0.101, 0.307, 0.312],
    [9.0, 0.396, -0.088, 0.304, 0.297, 0.408, -0.094, 0.308, 0.314],
    [10.0, 0.404, -0.082, 0.305, 0.299, 0.417, -0.087, 0.310, 0.316],
    [f64::INFINITY, 1.000, 0.000, 0.000, 0.333, 1.000, 0.000, 0.000, 0.351],
    [2.0, 0.303, -0.303, 0.278, 0.278, 0.339, -0.339, 0.299, 0.299],
    [3.0, 0.333, -0.216, 0.291, 0.303, 0.368, -0.245, 0.307, 0.334],
    [4.0, 0.356, -0.174, 0.299, 0.313, 0.389, -0.198, 0.313, 0.349],
    [5.0, 0.374, -0.148, 0.304, 0.319, 0.406, -0.169, 0.316, 0.357],
    [6.0, 0.389, -0.131, 0.307, 0.323, 0.420, -0.148, 0.318, 0.363],
    [7.0, 0.401, -0.118, 0.310, 0.327, 0.432, -0.134, 0.319, 0.367],
    [8.0, 0.412, -0.107, 0.311, 0.330, 0.443, -0.122, 0.320, 0.370],
    [9.0, 0.422, -0.099, 0.313, 0.332, 0.452, -0.113, 0.321, 0.373],
    [10.0, 0.430, -0.092, 0.314, 0.334, 0.460, -0.105, 0.321, 0.375],
    [f64::INFINITY, 1.000, 0.000, 0.000, 0.370, 1.000, 0.000, 0.000, 0.413],
];

/// n, and test quality without and with partial knowledge.
#[rustfmt::skip]
const TABLE_3: [[f64; 3]; 10] = [
    [2.0, 66.7, 27.3],
    [3.0, 67.5, 24.9],
    [4.0, 68.6, 24.1],
    [5.0, 69.4, 23.9],
    [6.0, 70.1, 23.9],
    [7.0, 70.7, 24.0],
    [8.0, 71.1, 24.1],
    [9.0, 71.5, 24.2],
    [10.0, 71.8, 24.3],
    [f64::INFINITY, 75.0, 50.0],
];

/// n, then with no omits and with 10%: the score, and its limits for 30 and for 100 items.
#[rustfmt::skip]
const TABLE_4: [[f64; 11]; 6] = [
    [2.0, 70.0, 61.4, 78.6, 65.3, 74.7, 75.9, 68.3, 83.5, 71.8, 80.1],
    [4.0, 76.3, 68.6, 84.0, 72.1, 80.5, 80.8, 74.3, 87.2, 77.2, 84.3],
    [f64::INFINITY, 85.0, 80.9, 89.1, 82.8, 87.2, 87.1, 84.2, 89.9, 85.5, 88.6],
    [2.0, 58.2, 48.9, 67.5, 53.1, 63.3, 60.6, 51.4, 69.7, 55.6, 65.6],
    [4.0, 61.6, 51.8, 71.3, 56.2, 66.9, 63.4, 53.9, 72.9, 58.2, 68.6],
    [f64::INFINITY, 90.0, 85.3, 94.7, 87.4, 92.6, 90.0, 86.5, 93.5, 88.1, 91.9],
];

#[test]
fn tables_1_and_2() {
    for (table, knowledge) in [
        (TABLE_1, Knowledge::AllOrNothing),
        (TABLE_2, Knowledge::Partial),
    ] {
        for (index, row) in table.iter().enumerate() {
            for (cells, omitted) in
                row[1..]
                    .chunks(4)
                    .zip(if index < 10 { [0.0, 0.05] } else { [0.1, 0.2] })
            {
                let k = Posterior::new(knowledge, row[0], omitted);
                for (ours, printed) in [
                    k.correct.mean,
                    k.incorrect.mean,
                    k.correct.variance,
                    k.incorrect.variance,
                ]
                .into_iter()
                .zip(cells)
                {
                    assert!(
                        (ours - printed).abs() < 0.0006,
                        "{knowledge:?}, n = {}, {omitted} omitted: {ours} for {printed}",
                        row[0]
                    );
                }
            }
        }
    }
}

#[test]
fn table_3() {
    for [n, without, with] in TABLE_3 {
        assert!(
            (100.0 * quality(Knowledge::AllOrNothing, n) - without).abs() < 0.06,
            "n = {n}"
        );
        assert!(
            (100.0 * quality(Knowledge::Partial, n) - with).abs() < 0.06,
            "n = {n}"
        );
    }
}

fn student(items: f64, omitted: f64) -> Counts {
    Counts {
        correct: 0.8 * items,
        incorrect: (0.2 - omitted) * items,
        omitted: omitted * items,
    }
}

#[test]
fn table_4() {
    for (index, row) in TABLE_4.iter().enumerate() {
        let knowledge = if index < 3 {
            Knowledge::AllOrNothing
        } else {
            Knowledge::Partial
        };
        for (cells, omitted) in row[1..].chunks(5).zip([0.0, 0.1]) {
            let [short, long] =
                [30.0, 100.0].map(|items| student(items, omitted).estimate(knowledge, row[0]));
            for (ours, printed) in [short.score, short.low, short.high, long.low, long.high]
                .into_iter()
                .zip(cells)
            {
                assert!(
                    (100.0 * ours.or_nan() - printed).abs() < 0.06,
                    "{knowledge:?}, n = {}: {ours:?} for {printed}",
                    row[0]
                );
            }
        }
    }
}

#[test]
fn appendix_1() {
    for (omitted, printed) in [(0.0, [616.0, 518.0, 713.0]), (0.1, [634.0, 539.0, 729.0])] {
        let estimate = student(30.0, omitted).estimate(Knowledge::Partial, 4.0);
        assert_eq!(
            [estimate.score, estimate.low, estimate.high]
                .map(|value| (1000.0 * value.or_nan()).round()),
            printed
        );
    }
}

#[test]
fn the_closed_forms_match_quadrature_of_equation_16() {
    const STEPS: usize = 100_000;
    for (n, a) in [1.25, 2.0, 4.0, 15.0, 255.0]
        .into_iter()
        .flat_map(|n| [0.0, 0.3, 0.9, 0.99, 0.999_999].map(|a| (n, a)))
    {
        let right =
            |k: f64| if k >= 0.0 { 1.0 } else { 1.0 + k } / (1.0 + (1.0 - k.abs()) * (n - 1.0));
        let points = || {
            (0..STEPS)
                .map(|step| a + (1.0 - a) * (step as f64 + 0.5) / STEPS as f64)
                .flat_map(|k| [k, -k])
        };
        let ours = Posterior::new(Knowledge::Partial, n, a);
        for (moments, is_right) in [(ours.correct, true), (ours.incorrect, false)] {
            let [mass, first, second] = [0, 1, 2].map(|power| {
                points()
                    .map(|k| k.powi(power) * if is_right { right(k) } else { 1.0 - right(k) })
                    .sum::<f64>()
            });
            assert!(
                (moments.mean - first / mass).abs() < 1e-6,
                "mean at n = {n}, a = {a}"
            );
            assert!(
                (moments.variance - (second / mass - (first / mass).powi(2))).abs() < 1e-6,
                "variance at n = {n}, a = {a}"
            );
        }
    }
}

#[test]
fn the_cost_of_guessing_is_equation_24() {
    // From Table 2 at n = 4: the weights with 20% omitted, and their changes with none.
    let (correct, incorrect, change_correct, change_incorrect) =
        (0.389, -0.198, 0.328 - 0.389, -0.155 + 0.198);
    let printed = 0.5
        * (0.7 * change_correct
            + 0.1 * change_incorrect
            + 0.2 * (0.25 * (correct + change_correct) + 0.75 * (incorrect + change_incorrect)));
    let ours = Counts {
        correct: 7.0,
        incorrect: 1.0,
        omitted: 2.0,
    }
    .effect_of_guessing(Knowledge::Partial, 4.0);
    assert!((ours - printed).abs() < 0.0005, "{ours} for {printed}");
}

#[test]
fn without_partial_knowledge_there_is_no_interval_from_a_third_omitted() {
    let estimate = |omitted| {
        Counts {
            correct: 9.0 - omitted,
            incorrect: 0.0,
            omitted,
        }
        .estimate(Knowledge::AllOrNothing, 4.0)
    };
    assert!(estimate(2.0).low.is_some() && !estimate(3.0).low.is_some());
    // Past a third, a right answer is certain knowledge.
    assert_eq!(estimate(4.5).score.get(), Some(0.75));
}

#[test]
fn an_omit_is_uniform_knowledge_within_the_omit_rate() {
    let k = Posterior::new(Knowledge::of(Method::Ckm).unwrap(), 4.0, 0.3);
    // A uniform variable's variance is its width squared over 12.
    assert_eq!(k.given(Outcome::Omitted).mean, 0.0);
    assert!((k.given(Outcome::Omitted).variance - 0.6 * 0.6 / 12.0).abs() < 1e-15);
}

#[test]
fn each_method_reads_its_own_table() {
    let weights = |method| {
        let k = Posterior::new(Knowledge::of(method)?, 4.0, 0.0);
        Some(
            [Outcome::Correct, Outcome::Incorrect]
                .map(|outcome| (1000.0 * k.given(outcome).mean).round()),
        )
    };
    assert_eq!(weights(Method::CkmNoPartial), Some([800.0, -571.0]));
    assert_eq!(weights(Method::Ckm), Some([328.0, -155.0]));
    assert_eq!(weights(Method::Formula), None);
}
