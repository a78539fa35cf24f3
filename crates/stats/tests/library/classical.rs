//! Expected values are from SciPy 1.17 (`f.ppf`, `f.sf`, `beta.ppf`, `multivariate_normal.cdf`), a
//! paper, or a naive second computation.

use itemwise_stats::anova::{self, Scores};
use itemwise_stats::describe::{
    Sums, billionths, biserial, grouped_correlation, lowest_share, median,
};
use itemwise_stats::distribution::{f_quantile, f_tail, normal_cdf};
use itemwise_stats::pairwise::PairwiseCovariances;
use itemwise_stats::reliability;
use itemwise_stats::{interval, key_evidence};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::assert_near;

#[test]
fn the_f_distribution_holds_from_a_class_to_a_nation() {
    for (df1, df2, high, low) in [
        (1.0, 11.0, 6.724129660, 0.001027722611),
        (62.0, 1178.0, 1.396484806, 0.6743908174),
        (1999.0, 57971.0, 1.064099904, 0.9379949680),
        (4999.0, 294941.0, 1.039931591, 0.9608655172),
        (999999.0, 98999901.0, 1.002787725, 0.9972161803),
    ] {
        assert_near(f_quantile(0.975, df1, df2), high, 1e-6);
        assert_near(f_quantile(0.025, df1, df2), low, 1e-6);
    }
    // Where the expansion takes over, and is at its worst.
    assert_near(f_quantile(0.975, 4000.0, 400000.0), 1.044531133, 1e-6);
    // Adair and Jaeger's F(7, 434) = 1.54, p = 0.15.
    assert_near(f_tail(1.54, 7.0, 434.0), 0.15, 0.02);
    assert_near(f_tail(200.0, 7.0, 434.0), 1.637840537e-131, 1e-6);
}

#[test]
fn intervals() {
    for (successes, trials, low, high) in [
        (15, 82, 0.1061551435, 0.2837003780),
        (30000, 120000, 0.2475519421, 0.2524601446),
        (0, 10, 0.0, 1.0 - 0.025f64.powf(0.1)),
    ] {
        let found = interval::clopper_pearson(successes, trials).unwrap();
        assert_near(found.low, low, 1e-6);
        assert_near(found.high, high, 1e-6);
    }
    // 56/70 less 48/80, from SciPy's Wilson limits for each.
    let found = interval::difference((0.8, 70.0), (0.6, 80.0)).unwrap();
    assert_near(found.low, 0.05243147, 1e-6);
    assert_near(found.high, 0.33387265, 1e-6);
    let found = interval::mean(&[1.0, 2.0, 3.0, 4.0, 5.0].into_iter().collect()).unwrap();
    assert_near(found.low, 3.0 - 2.776445105 * 0.5f64.sqrt(), 1e-8);
    assert_near(found.high, 3.0 + 2.776445105 * 0.5f64.sqrt(), 1e-8);
    assert_near(biserial(0.4, 0.5), 0.4 * 0.5 / 0.3989422804, 1e-8);
    assert_eq!(
        [
            biserial(0.4, 1.0),
            interval::correlation(0.5, 3.0).map(|found| found.low)
        ],
        [None, None]
    );
}

#[test]
fn decisions_at_a_cut() {
    for (z, alpha, agreement) in [
        (0.0, 0.8, 0.795167),
        (1.0, 0.6, 0.827741),
        (-0.5, 0.9, 0.873577),
    ] {
        assert_near(reliability::decision_consistency(z, alpha), agreement, 1e-4);
    }
    // Lord's error for 12 of 20, with Keats's adjustment, in marks.
    let (k, mean, variance, alpha) = (20.0, 13.0, 16.0, 0.8);
    let kr21: f64 = k / (k - 1.0) * (1.0 - mean * (k - mean) / (k * variance));
    assert_near(
        reliability::error_at_cut(0.6, mean / k, variance / (k * k), alpha),
        (12.0 * 8.0 / 19.0 * (1.0 - alpha) / (1.0 - kr21)).sqrt() / k,
        1e-12,
    );
    assert_near(reliability::lengthened(0.6, 2.0), 0.75, 1e-12);
}

#[test]
fn ties_stay_together_and_rounding_errors_are_no_variance() {
    assert_eq!(
        lowest_share([0.1 + 0.2, 0.9, 0.3, 0.5, 0.8].into_iter(), 0.27),
        [true, false, true, false, false]
    );
    assert_eq!(
        lowest_share((1..=5).map(f64::from), 0.3),
        [true, true, false, false, false]
    );
    assert_eq!(
        [0.1 + 0.2, 0.3, 0.3]
            .into_iter()
            .collect::<Sums>()
            .variance(),
        Some(0.0)
    );
    assert_eq!(
        [
            median(vec![3.0, 1.0, 2.0]),
            median(vec![4.0, 1.0, 2.0, 3.0]),
            median(vec![])
        ],
        [Some(2.0), Some(2.5), None]
    );
}

fn scores(random: &mut ChaCha8Rng) -> Scores {
    let (subjects, occasions) = (random.random_range(12..40), random.random_range(3..9));
    Scores::from_fn(subjects, occasions, |subject, occasion| {
        (subject % 5 + occasion % 2) as f64 / 9.0 + random.random::<f64>()
    })
}

#[test]
fn sums_of_squares_add_up() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    for _ in 0..50 {
        let scores = scores(random);
        let found = anova::repeated_measures(&scores).unwrap();
        assert_near(
            found.squares.subjects + found.squares.occasions + found.squares.error,
            scores.add_scalar(-scores.mean()).norm_squared(),
            1e-10,
        );
        assert_near(anova::all_scores(&scores).f, found.test.f.unwrap(), 1e-8);
        assert!((1.0 / found.test.df1 as f64..=1.0).contains(&found.greenhouse_geisser.unwrap()));
    }
    assert_eq!(
        anova::repeated_measures(&Scores::from_fn(
            5,
            3,
            |subject, occasion| (subject + occasion) as f64 / 10.0
        ))
        .unwrap()
        .test
        .f,
        None
    );
}

#[test]
fn alpha_with_gaps_matches_a_naive_count() {
    let random = &mut ChaCha8Rng::seed_from_u64(2);
    for _ in 0..20 {
        let scores = scores(random).map(|score| {
            if random.random_bool(0.15) {
                f64::NAN
            } else {
                score
            }
        });
        let covariance = |a: usize, b: usize| {
            let both: Vec<[f64; 2]> = scores
                .row_iter()
                .map(|row| [row[a], row[b]])
                .filter(|pair| !(pair[0] + pair[1]).is_nan())
                .collect();
            let [x, y] = [0, 1]
                .map(|side| both.iter().map(|pair| pair[side]).sum::<f64>() / both.len() as f64);
            both.iter()
                .map(|pair| (pair[0] - x) * (pair[1] - y))
                .sum::<f64>()
                / (both.len() - 1) as f64
        };
        let naive = |items: std::ops::Range<usize>| {
            let (k, all) = (
                items.len() as f64,
                items
                    .clone()
                    .flat_map(|a| items.clone().map(move |b| (a, b)))
                    .map(|(a, b)| covariance(a, b))
                    .sum::<f64>(),
            );
            k / (k - 1.0) * (1.0 - items.map(|item| covariance(item, item)).sum::<f64>() / all)
        };
        let (people, items) = scores.shape();
        let fill =
            |item, _, values: &mut [f64]| values.copy_from_slice(scores.column(item).as_slice());
        for covariances in [
            PairwiseCovariances::dense(people, items, fill),
            PairwiseCovariances::sparse(people, items, fill),
        ] {
            let (alpha, without) = covariances.alphas(items as f64);
            assert_near(alpha, naive(0..items), 1e-8);
            assert_near(without[0], naive(1..items), 1e-8);
        }
    }
}

#[test]
fn the_option_that_rises_with_ability_is_the_likeliest_key() {
    let rising: key_evidence::Counts = std::array::from_fn(|bin| bin as f64);
    let falling = rising.map(|count| (14.0 - count) / 3.0);
    let options = [falling, falling, rising, falling];
    let evidence = [0, 1, 2, 3].map(|key| key_evidence::log_evidence(&options, &[key]));
    assert!(evidence[2] > evidence[0] + 10.0 && evidence[0] == evidence[1]);
    let divided = [rising, rising, falling, falling];
    assert!(
        key_evidence::log_evidence(&divided, &[0, 1])
            > key_evidence::log_evidence(&divided, &[0]) + 10.0
    );
    assert_eq!(
        [-9.0, -0.21, 0.19, 9.0].map(key_evidence::bin),
        [0, 6, 7, 14]
    );
}

/// The values are from a plain sum over the model's grid, in Python.
#[test]
fn key_evidence_matches_a_naive_sum() {
    let count = |option: usize, bin: usize| {
        (bin * (option + 1) + option) % (option + 2) + if option == 0 { bin / 5 } else { 0 }
    };
    let options = [0, 1, 2, 3].map(|option| std::array::from_fn(|bin| count(option, bin) as f64));
    for (accepted, expected) in [
        (&[0][..], -126.51903730),
        (&[3], -131.11826403),
        (&[0, 2], -127.25996292),
    ] {
        assert_near(
            key_evidence::log_evidence(&options, accepted),
            expected,
            1e-8,
        );
    }
}

#[test]
fn the_normal_distribution() {
    assert_near(normal_cdf(1.959963985), 0.975, 1e-9);
    assert_near(normal_cdf(-1.0), 0.1586552539, 1e-9);
}

#[test]
fn what_does_not_vary_has_no_correlation_and_no_sphericity() {
    assert_eq!(
        grouped_correlation([(1.0, [2.0, 3.0, 5.0].into_iter().collect())]),
        None
    );
    assert_eq!(
        anova::repeated_measures(&Scores::from_element(5, 3, 0.5))
            .unwrap()
            .mauchly,
        None
    );
}

#[test]
fn what_is_undefined_is_not_available() {
    let one: Sums = [2.0].into_iter().collect();
    assert_eq!(
        [Sums::default().mean(), one.variance(), biserial(0.4, 0.0)],
        [None; 3]
    );
    assert_eq!(
        [interval::wilson(0.5, 0.0), interval::clopper_pearson(0, 0)],
        [None; 2]
    );
    assert_eq!(
        [
            f_tail(f64::NAN, 1.0, 2.0),
            f_tail(-1.0, 1.0, 2.0),
            f_tail(1.0, 0.0, 2.0),
            f_tail(1.0, 2.0, 0.0)
        ],
        [None; 4]
    );
    assert_eq!(
        [
            reliability::alpha(3, 0.0, 0.0),
            reliability::alpha(3, 2.0, 1e-13)
        ],
        [None; 2]
    );
    assert_eq!(
        [
            reliability::error_at_cut(0.5, 0.5, 0.25, 0.8),
            reliability::error_at_cut(1.5, 0.5, 0.1, 0.8)
        ],
        [None; 2]
    );
    assert_eq!(
        [
            reliability::decision_consistency(f64::NAN, 0.8),
            reliability::decision_consistency(0.0, -0.2)
        ],
        [None; 2]
    );
}

#[test]
fn a_small_variance_is_told_from_a_rounding_error() {
    let variance = |values: &[f64]| values.iter().copied().collect::<Sums>().variance();
    assert_near(variance(&[0.001, 0.002]), 5e-7, 1e-9);
    assert_near(variance(&[100.0, 100.5]), 0.125, 1e-9);
    assert!((1..100).all(|tenths| variance(&[f64::from(tenths) * 100.1; 7]) == Some(0.0)));
    assert_eq!(variance(&[0.1 + 0.2 - 0.3, 0.0]), Some(0.0));
    assert_near(reliability::alpha(2, 1e-7, 2e-7), 1.0, 1e-9);
    assert_eq!(
        [0.3, 0.3 + 2e-9, -1.5].map(billionths),
        [300_000_000, 300_000_002, -1_500_000_000]
    );
}

#[test]
fn items_never_seen_together_leave_the_covariances_incomplete() {
    let of = |items: &[[f64; 4]]| {
        PairwiseCovariances::sparse(4, items.len(), |item, _, values| {
            values.copy_from_slice(&items[item])
        })
    };
    let (first, second, all) = (
        [0.0, 1.0, f64::NAN, f64::NAN],
        [f64::NAN, f64::NAN, 0.0, 1.0],
        [0.0, 1.0, 0.0, 1.0],
    );
    assert!(of(&[first, all]).is_complete() && !of(&[first, second, all]).is_complete());
    assert_eq!(
        [
            of(&[first, all]).alphas(1.0).0,
            of(&[[1.0; 4]; 2]).alphas(2.0).0
        ],
        [None; 2]
    );
}

#[test]
fn two_subjects_leave_huynh_and_feldt_nothing_to_correct() {
    let random = &mut ChaCha8Rng::seed_from_u64(3);
    for _ in 0..20 {
        let found = anova::repeated_measures(&scores(random).rows(0, 2).into_owned()).unwrap();
        assert_eq!(found.huynh_feldt, Some(1.0));
    }
}
