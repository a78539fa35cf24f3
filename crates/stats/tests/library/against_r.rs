//! Small cases against R: afex's `aov_ez`, psych's `alpha`, `pairwise.t.test`, `cor.test`,
//! `mauchly.test`, `lm` and `mantelhaen.test`.

use itemwise_stats::anova::{self, Scores};
use itemwise_stats::describe::{Sums, grouped_correlation};
use itemwise_stats::mantel_haenszel::{Stratum, Tally, mantel_haenszel};
use itemwise_stats::{interval, reliability};

use crate::assert_near;

fn scores() -> Scores {
    let rows = [
        [4, 6, 5, 9],
        [7, 7, 9, 12],
        [3, 5, 8, 6],
        [8, 11, 9, 15],
        [5, 4, 7, 7],
        [6, 9, 6, 13],
        [2, 5, 4, 4],
    ];
    Scores::from_fn(7, 4, |subject, occasion| rows[subject][occasion].into())
}

#[test]
fn repeated_measures() {
    let found = anova::repeated_measures(&scores()).unwrap();
    assert_near(found.test.f, 8.93617021277, 1e-9);
    assert_near(found.mauchly.unwrap().0, 0.206838974573, 1e-9);
    assert_near(found.mauchly.unwrap().1, 0.198304000632, 1e-9);
    assert_near(found.huynh_feldt, 0.736480764329, 1e-9);
    assert_near(
        found.test.p(found.greenhouse_geisser.unwrap()),
        0.00761990554783,
        1e-8,
    );
    let holm = [
        0.09005923586,
        0.08207809464,
        0.009508641492,
        0.8837927104,
        0.06504787532,
        0.1785207397,
    ];
    assert_eq!(found.pairs.len(), holm.len());
    found
        .pairs
        .iter()
        .zip(holm)
        .for_each(|(pair, p)| assert_near(pair.p_holm, p, 1e-8));
    assert_near(found.pairs[2].difference, -31.0 / 7.0, 1e-12);
}

#[test]
fn repeated_measures_say_only_what_the_size_allows() {
    let has_mauchly = |shape| {
        anova::repeated_measures(&scores().view((0, 0), shape).into_owned())
            .map(|found| found.mauchly.is_some())
    };
    assert_eq!([(1, 4), (7, 1)].map(has_mauchly), [None; 2]);
    assert_eq!(
        [(2, 4), (7, 2), (3, 4), (4, 4), (7, 3)].map(has_mauchly),
        [false, false, false, true, true].map(Some)
    );
}

#[test]
fn alpha_and_a_correlation_with_their_limits() {
    let scores = scores();
    let variance = |values: &[f64]| values.iter().copied().collect::<Sums>().variance().unwrap();
    let items = scores.as_slice().chunks(7).map(variance).sum();
    let alpha = reliability::alpha(4, items, variance(scores.column_sum().as_slice())).unwrap();
    assert_near(alpha, 0.887290167866, 1e-9);
    let limits = reliability::feldt(alpha, 7, 4).unwrap();
    assert_near(limits.low, 0.636971176374, 1e-6);
    assert_near(limits.high, 0.978333925984, 1e-6);
    assert_eq!(
        [
            reliability::alpha(1, 2.0, 2.0),
            reliability::alpha(3, 2.0, 0.0)
        ],
        [None; 2]
    );

    let r = grouped_correlation(
        scores
            .row_iter()
            .map(|row| (row[0], [row[1]].into_iter().collect())),
    )
    .unwrap();
    assert_near(r, 0.772252579019, 1e-9);
    let limits = interval::correlation(r, 7.0).unwrap();
    assert_near(limits.low, 0.0458705188234, 1e-6);
    assert_near(limits.high, 0.9644397326817, 1e-6);
}

#[test]
fn the_common_odds_ratio() {
    let stratum = |[a, b, c, d]: [u8; 4]| Stratum {
        reference: Tally {
            right: a.into(),
            wrong: b.into(),
        },
        focal: Tally {
            right: c.into(),
            wrong: d.into(),
        },
    };
    // The last stratum is one person, who is left out.
    let found = mantel_haenszel(
        &[[10, 6, 4, 9], [20, 5, 11, 8], [30, 3, 14, 7], [1, 0, 0, 0]].map(stratum),
    );
    assert_near(found.odds_ratio, 3.72236284346, 1e-9);
    assert_near(found.chi_square, 8.63362932123, 1e-9);
    assert_near(found.p, 0.00330013446973, 1e-8);
    assert_near(
        found.standard_error,
        (8.58590367905f64 / 3.72236284346).ln() / 1.959963985,
        1e-8,
    );
    let odds_ratio = |counts| mantel_haenszel(&[stratum(counts)]).odds_ratio;
    assert_eq!([[5, 0, 3, 2], [0, 5, 3, 2]].map(odds_ratio), [None; 2]);
    assert_eq!(mantel_haenszel(&[stratum([5, 0, 3, 0])]).chi_square, None);
}

#[test]
fn a_stratum_of_two_counts() {
    let found = mantel_haenszel(&[
        Stratum {
            reference: Tally {
                right: 10.0,
                wrong: 6.0,
            },
            focal: Tally {
                right: 4.0,
                wrong: 9.0,
            },
        },
        Stratum {
            reference: Tally {
                right: 1.0,
                wrong: 0.0,
            },
            focal: Tally {
                right: 0.0,
                wrong: 1.0,
            },
        },
    ]);
    assert_near(found.odds_ratio, 4.35416666667, 1e-9);
    assert_near(found.chi_square, 2.46066939698, 1e-9);
}

#[test]
fn sphericity_over_six_occasions() {
    let score = |s: usize, o: usize| ((s * s * o + 3 * o * o + s) % 11 + s) as f64;
    let (w, p) = anova::repeated_measures(&Scores::from_fn(9, 6, |s, o| score(s + 1, o + 1)))
        .unwrap()
        .mauchly
        .unwrap();
    assert_near(w, 0.193365289929, 1e-9);
    assert_near(p, 0.78294779671, 1e-9);
}

#[test]
fn all_scores_with_some_missing() {
    let mut scores = scores();
    [(0, 3), (1, 0), (1, 1), (4, 2)]
        .into_iter()
        .for_each(|cell| scores[cell] = f64::NAN);
    let found = anova::all_scores(&scores);
    assert_near(found.f, 17.0592320261 / 2.8206407563, 1e-9);
    assert_eq!((found.df1, found.df2), (3, 14));
}
