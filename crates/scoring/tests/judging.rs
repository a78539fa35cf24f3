//! Answers against keys, with the values worked out by hand from each scheme's definition.

use exam::{Answer, Award, Item, Key, Marking, OptionSet, Options, Response};
use itemwise_scoring::KnowledgeState::*;
use itemwise_scoring::Outcome::*;
use itemwise_scoring::{Judgement, Method, effective_options, judge, partial_credit};

fn set(letters: &str) -> OptionSet {
    letters
        .bytes()
        .map(|letter| usize::from(letter - b'A'))
        .collect()
}

fn item(key: Key) -> Item {
    let marking = Marking {
        key,
        points: 2.0,
        ..Marking::default()
    };
    let options = Options::Choice {
        labels: Vec::new(),
        count: 4,
        inferred: false,
    };
    Item {
        options,
        original: marking.clone(),
        marking,
        exported_penalty: 0.25,
        ..Item::default()
    }
}

fn judged(item: &Item, key: &Key, answer: Answer, award: Option<Award>) -> Judgement {
    judge(
        item,
        &Marking {
            key: key.clone(),
            points: 2.0,
            ..Marking::default()
        },
        &Response {
            answer,
            award,
            ..Response::NOT_SHOWN
        },
    )
}

fn marks(key: Key, cell: &str) -> Judgement {
    let those = |mark| {
        cell.bytes()
            .enumerate()
            .filter(|&(_, found)| found == mark)
            .map(|(option, _)| option)
            .collect()
    };
    judged(
        &item(key.clone()),
        &key,
        Answer::Marked {
            correct: those(b'C'),
            wrong: those(b'W'),
        },
        None,
    )
}

#[test]
fn elimination_marks_run_from_minus_three_to_four() {
    for (cell, adair_jaeger, coombs, arnold, state, outcome) in [
        ("CWWW", 4.0, 3.0, 1.0, FullKnowledge, Correct),
        ("?WWW", 3.0, 3.0, 1.0, FullKnowledge, Correct),
        ("CW??", 2.0, 1.0, 1.0 / 9.0, PartialKnowledge, Correct),
        ("?WW?", 2.0, 2.0, 1.0 / 3.0, PartialKnowledge, Omitted),
        ("?CW?", 1.0, 1.0, 1.0 / 9.0, PartialKnowledge, Incorrect),
        ("????", 0.0, 0.0, 0.0, Absence, Omitted),
        ("CCCC", 0.0, 0.0, 0.0, Absence, Omitted),
        ("WWWW", 0.0, 0.0, -1.0 / 3.0, Absence, Incorrect),
        (
            "WWCW",
            -1.0,
            -1.0,
            -1.0 / 3.0,
            PartialMisconception,
            Incorrect,
        ),
        ("W???", -3.0, -3.0, -1.0 / 3.0, FullMisconception, Incorrect),
    ] {
        let judgement = marks(Key::AnyOf(set("A")), cell);
        let found = judgement.elimination.unwrap();
        assert_eq!(
            (
                found.adair_jaeger,
                found.coombs,
                found.arnold,
                found.state,
                judgement.outcome
            ),
            (adair_jaeger / 4.0, coombs / 3.0, arnold, state, outcome),
            "{cell}"
        );
    }
    assert_eq!(
        ["?C?W", "WW?W", "CC??"].map(|cell| marks(Key::AnyOf(set("A")), cell).chosen),
        [set("B"), set("C"), set("")]
    );
}

#[test]
fn accepted_options_merge_and_a_set_key_has_no_elimination_score() {
    let either = |cell| {
        marks(Key::AnyOf(set("AB")), cell)
            .elimination
            .map(|found| (found.adair_jaeger, found.coombs))
    };
    assert_eq!(
        ["WCWW", "CCW?", "WW??"].map(either),
        [
            Some((1.0, 1.0)),
            Some((2.0 / 3.0, 0.5)),
            Some((-2.0 / 3.0, -1.0))
        ]
    );
    assert_eq!(marks(Key::AnyOf(set("ABCD")), "CW??").elimination, None);
    let both = |cell| {
        Some(marks(Key::Exactly(set("AB")), cell))
            .filter(|found| found.elimination.is_none())
            .map(|found| found.outcome)
    };
    assert_eq!(
        ["CC??", "??WW", "C?WW", "????"].map(both),
        [Correct, Correct, Incorrect, Omitted].map(Some)
    );
}

#[test]
fn each_form_of_key_has_its_chance_of_a_guess() {
    for (key, n, right, wrong) in [
        (Key::AnyOf(set("B")), 4.0, "B", "BC"),
        (Key::AnyOf(set("AC")), 2.0, "C", "AC"),
        (Key::Exactly(set("BD")), 15.0, "BD", "B"),
    ] {
        let item = item(key.clone());
        assert_eq!(effective_options(&item, &key), Some(n));
        let formula = |answer| judged(&item, &key, answer, None).formula(n);
        assert_eq!(
            [
                Answer::Chosen(set(right)),
                Answer::Chosen(set(wrong)),
                Answer::Omitted
            ]
            .map(formula),
            [1.0, -1.0 / (n - 1.0), 0.0]
        );
    }
}

#[test]
fn exported_points_stand_and_credit_by_hand_survives_a_correction() {
    let (old, new) = (Key::AnyOf(set("A")), Key::AnyOf(set("B")));
    let earned = |key: &Key, answer: &str, award| {
        let answer = if answer.is_empty() {
            Answer::Omitted
        } else {
            Answer::Chosen(set(answer))
        };
        let found = judged(&item(old.clone()), key, answer, Some(award));
        (
            found.earned,
            found.credit,
            found.outcome,
            found.differs_from_key,
        )
    };
    assert_eq!(
        earned(&old, "", Award::Exported(1.0)),
        (1.0, 1.0, Correct, true)
    );
    assert_eq!(
        earned(&old, "B", Award::Exported(-0.25)),
        (-0.25, 0.0, Incorrect, false)
    );
    assert_eq!(
        earned(&old, "B", Award::Exported(0.5)),
        (0.5, 0.5, Incorrect, false)
    );
    assert_eq!(
        earned(&old, "", Award::Exported(0.0)),
        (0.0, 0.0, Omitted, false)
    );
    assert_eq!(
        earned(&old, "", Award::Exported(0.5)),
        (0.5, 0.5, Incorrect, false)
    );
    assert_eq!(
        earned(&old, "B", Award::Adjusted { points: 2.0 }),
        (1.0, 1.0, Correct, false)
    );
    assert_eq!(
        earned(&old, "A", Award::Exported(0.0)),
        (0.0, 0.0, Incorrect, true)
    );
    assert_eq!(
        earned(&new, "C", Award::Exported(0.0)),
        (-0.25, 0.0, Incorrect, false)
    );
    assert_eq!(
        earned(&new, "C", Award::Exported(0.5)),
        (0.5, 0.5, Incorrect, false)
    );
    assert_eq!(
        earned(&new, "A", Award::Exported(1.0)),
        (-0.25, 0.0, Incorrect, false)
    );
    assert_eq!(
        earned(&new, "B", Award::Exported(-0.25)),
        (1.0, 1.0, Correct, false)
    );
    assert_eq!(
        earned(&new, "C", Award::Exported(1.0)),
        (1.0, 1.0, Correct, true)
    );
    assert_eq!(
        earned(&new, "B", Award::Adjusted { points: 0.5 }),
        (0.25, 0.0, Incorrect, false)
    );
}

#[test]
fn partial_credit_gives_nothing_for_ticking_everything() {
    assert_eq!(
        ["AB", "A", "ABC", "AC", "ABCDE", "E"]
            .map(|chosen| (6.0 * partial_credit(5, set("AB"), set(chosen))).round()),
        [6.0, 3.0, 4.0, 1.0, 0.0, 0.0]
    );
}

#[test]
fn a_partial_mark_has_no_penalty_and_an_item_not_shown_has_no_points() {
    let key = Key::AnyOf(set("A"));
    let awarded = |answer| judged(&item(key.clone()), &key, answer, Some(Award::Exported(0.5)));
    assert_eq!(awarded(Answer::Chosen(set("B"))).formula(4.0), 0.5);
    assert_eq!(
        (
            awarded(Answer::NotShown).outcome,
            awarded(Answer::NotShown).earned
        ),
        (NotShown, 0.0)
    );
}

#[test]
fn a_written_answer_is_right_if_it_is_listed() {
    let key = Key::Written(vec!["ice".into(), "water".into()]);
    let outcome =
        |text: &str| judged(&item(key.clone()), &key, Answer::Written(text.into()), None).outcome;
    assert_eq!(["water", "steam"].map(outcome), [Correct, Incorrect]);
}

#[test]
fn methods_go_by_their_documented_names() {
    let kind =
        |name| Method::from_name(name).map(|method| (method.is_elimination(), method.is_ckm()));
    assert_eq!(
        ["dichotomous", "formula"].map(kind),
        [Some((false, false)); 2]
    );
    assert_eq!(
        ["elimination", "coombs", "arnold"].map(kind),
        [Some((true, false)); 3]
    );
    assert_eq!(
        ["ckm", "ckm_no_partial"].map(kind),
        [Some((false, true)); 2]
    );
    assert_eq!(kind("rasch"), None);
}
