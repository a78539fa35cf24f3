//! A question bank.

use rand::RngExt;

use crate::{OPTIONS, Random, Rows, letter, row};

/// A bank of sums: mostly multiple choice, with a true/false and a short-answer question in ten.
pub fn bank(random: &mut Random, questions: usize) -> Rows {
    let mut rows = vec![row![
        "id", "text", "A", "B", "C", "D", "key", "topic", "points", "weight"
    ]];
    for index in 0..questions {
        let weight = 1 + index / 3 % 4;
        let [a, b] = [(); 2].map(|()| random.random_range(3 * weight..12 * weight) as i64);
        let (topic, text, answer) = match index % 3 {
            0 => (
                "Derivatives",
                format!("the slope of y = {a}x² at x = {b}"),
                2 * a * b,
            ),
            1 => (
                "Series",
                format!("the sum of the first {a} multiples of {b}"),
                b * a * (a + 1) / 2,
            ),
            _ => (
                "Matrices",
                format!("the determinant of the matrix with rows ({a}, 2) and (3, {b})"),
                a * b - 6,
            ),
        };
        let key = random.random_range(0..OPTIONS);
        let mut options =
            [answer, answer + a, answer * 2 + 1, answer - b].map(|option| option.to_string());
        options.swap(0, key);
        let (text, options, key) = match index % 10 {
            8 => (
                format!("True or false: {text} is {}.", options[0]),
                Default::default(),
                if key == 0 { "True" } else { "False" }.into(),
            ),
            9 => (
                format!("Write down {text}."),
                Default::default(),
                answer.to_string(),
            ),
            _ => (format!("What is {text}?"), options, letter(key as u8)),
        };
        rows.push(
            [
                row![format!("M{}", 101 + index), text; options],
                row![key, topic, 1 + usize::from(weight == 4), weight],
            ]
            .concat(),
        );
    }
    rows
}
