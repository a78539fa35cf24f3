//! Canvas, Blackboard, Brightspace, and Google and Microsoft Forms.

use itertools::Itertools;

use super::{Files, headings_of, option_text, points, shuffled, stem, text, wide, with_bom};
use crate::{Class, OPTIONS, Rows, csv, delimited, id, row, xlsx};

fn with_tail(mut rows: Rows, headings: Vec<String>, cells: impl Fn(usize) -> Vec<String>) -> Rows {
    rows[0].extend(headings);
    rows[1..]
        .iter_mut()
        .enumerate()
        .for_each(|(student, row)| row.extend(cells(student)));
    rows
}

pub(super) fn canvas(class: &Class) -> Files {
    let who = |student: usize| {
        row![
            "Simulated",
            9000 + student,
            id(student),
            "Sec A",
            7,
            "2025-05-06 09:05:00 UTC",
            1
        ]
    };
    let rows = wide(
        class,
        row![
            "name",
            "id",
            "sis_id",
            "section",
            "section_id",
            "submitted",
            "attempt"
        ],
        |item| row![format!("{}: {}", 501 + item, stem(item)), "1.0"],
        who,
        |student, item| {
            row![
                text(class, student, item),
                format!("{}.0", points(class, student, item))
            ]
        },
    );
    vec![(
        "quiz.csv",
        csv(&with_tail(
            rows,
            row!["n correct", "n incorrect", "score"],
            |student| row![class.total(student), 0, class.total(student)],
        )),
    )]
}

pub(super) fn canvas_new_quizzes(class: &Class) -> Files {
    let lead = headings_of(
        "Name,ID,SISID,SectionIDs,SectionNames,SectionSISIDs,Submitted,ElapsedTime,Attempt",
    );
    let who = |student: usize| {
        row![
            "Simulated",
            9000 + student,
            id(student),
            7,
            "Sec A",
            "A7",
            "2025-05-06 09:05:00 UTC",
            "00:05:00",
            1
        ]
    };
    let rows = wide(
        class,
        lead,
        |item| row!["ItemID", "ItemType", stem(item), "EarnedPoints", "Status"],
        who,
        |student, item| {
            row![
                801 + item,
                "choice",
                text(class, student, item),
                points(class, student, item),
                "Graded"
            ]
        },
    );
    let tail = row![
        "NumberOfCorrect",
        "NumberOfIncorrect",
        "NoResponse",
        "PointsPossible",
        "OverallScore"
    ];
    vec![(
        "quiz.csv",
        csv(&with_tail(rows, tail, |student: usize| {
            row![
                class.total(student),
                0,
                0,
                class.keys.len(),
                class.total(student)
            ]
        })),
    )]
}

pub(super) fn blackboard(class: &Class, is_wide: bool) -> Files {
    const SLOT: [&str; 6] = [
        "Question ID",
        "Question",
        "Answer",
        "Possible Points",
        "Auto Score",
        "Manual Score",
    ];
    let (lead, who) = (
        row!["Username", "Last Name", "First Name"],
        |student: usize| row![id(student), "Simulated", student],
    );
    let cells = |student: usize, slot: usize| {
        let item = shuffled(class.keys.len(), student)[slot];
        let answer = class.answers[student][item].map_or("<Unanswered>".into(), |_| {
            format!("<p>{}</p>", text(class, student, item).replace('<', "&lt;"))
        });
        row![
            format!("Question ID {}", slot + 1),
            format!("<p>{}</p>", stem(item)),
            answer,
            1,
            points(class, student, item),
            ""
        ]
    };
    if is_wide {
        let rows = wide(
            class,
            lead,
            |slot| SLOT.map(|heading| format!("{heading} {}", slot + 1)).into(),
            who,
            cells,
        );
        return vec![(
            "quiz.xls",
            format!(
                "\u{feff}{}",
                String::from_utf8_lossy(&delimited(&rows, b'\t'))
            )
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
        )];
    }
    let rows = class
        .students()
        .cartesian_product(class.items())
        .map(|(student, slot)| [who(student), cells(student, slot)].concat());
    vec![(
        "quiz.csv",
        with_bom(
            &[[lead, SLOT.map(String::from).into()].concat()]
                .into_iter()
                .chain(rows)
                .collect(),
        ),
    )]
}

pub(super) fn brightspace(class: &Class) -> Files {
    let header = "Org Defined ID,Username,FirstName,LastName,Attempt #,Attempt Start,Attempt End,Section \
         #,Q #,Q Type,Q Title,Q Text,Bonus?,Difficulty,Answer,Answer Match,Score,Out Of";
    let mut rows: Rows = vec![headings_of(header)];
    for (student, (slot, item)) in class.students().flat_map(|student| {
        shuffled(class.keys.len(), student)
            .into_iter()
            .enumerate()
            .map(move |slot| (student, slot))
    }) {
        for option in shuffled(OPTIONS, student + item)
            .into_iter()
            .map(|option| option as u8)
        {
            let checked = if class.answers[student][item] == Some(option) {
                "Checked"
            } else {
                "UnChecked"
            };
            rows.push(row![
                id(student),
                format!("user{student}"),
                "Simulated",
                student,
                1,
                "5/6/2025 9:00",
                "5/6/2025 9:35",
                "",
                slot + 1,
                "MC",
                "",
                stem(item),
                "FALSE",
                1,
                option_text(item, option),
                checked,
                points(class, student, item),
                1
            ]);
        }
    }
    vec![("quiz.csv", csv(&rows))]
}

pub(super) fn google_forms(class: &Class) -> Files {
    let three = |title: String| {
        row![
            title,
            format!("{title} [Score]"),
            format!("{title} [Feedback]")
        ]
    };
    let who = |student: usize| {
        row![
            "2025/05/06 9:05:00 AM GMT+1",
            format!("{}.00 / {}", class.total(student), class.keys.len()),
            id(student),
            "-- / 0",
            ""
        ]
    };
    let cells = |student, item| {
        row![
            text(class, student, item),
            format!("{}.00 / 1", points(class, student, item)),
            ""
        ]
    };
    vec![(
        "quiz.csv",
        csv(&wide(
            class,
            row!["Timestamp", "Total score"; three("What is your student number?".into())],
            |item| three(stem(item)),
            who,
            cells,
        )),
    )]
}

pub(super) fn microsoft_forms(class: &Class) -> Files {
    let three = |title: String| {
        row![
            title,
            format!("Points - {title}"),
            format!("Feedback - {title}")
        ]
    };
    let lead = [
        headings_of("ID,Start time,Completion time,Email,Name,Total points,Quiz feedback"),
        three("Student ID".into()),
    ]
    .concat();
    let who = |student: usize| {
        row![
            student + 1,
            "2025-05-06 09:00:00",
            "2025-05-06 09:35:00",
            "anonymous",
            "",
            class.total(student),
            "",
            id(student),
            "",
            ""
        ]
    };
    vec![(
        "quiz.xlsx",
        xlsx(&[(
            "Sheet1",
            &wide(
                class,
                lead,
                |item| three(stem(item)),
                who,
                |student, item| row![text(class, student, item), points(class, student, item), ""],
            ),
        )]),
    )]
}

/// The summary sheet looks like a table of answers too, but holds points for speed.
pub(super) fn kahoot(class: &Class) -> Files {
    let mut raw = vec![headings_of(
        "Question Number,Question,Answer 1,Answer 2,Answer 3,Answer 4,Correct \
         Answers,Player,Answer,Correct,Incorrect,Score (points)",
    )];
    for (item, student) in class.items().cartesian_product(class.students()) {
        let (right, options) = (
            points(class, student, item),
            (0..OPTIONS as u8).map(|option| option_text(item, option)),
        );
        let answer = row![
            option_text(item, class.keys[item]),
            id(student),
            text(class, student, item),
            right,
            1 - right,
            850 * usize::from(right)
        ];
        raw.push(
            [
                row![format!("{} Quiz", item + 1), stem(item); options],
                answer,
            ]
            .concat(),
        );
    }
    let summary = wide(
        class,
        row!["Rank", "Player"],
        |item| row![format!("Q{}", item + 1), stem(item)],
        |student| row![student + 1, id(student)],
        |student, item| {
            row![
                850 * usize::from(points(class, student, item)),
                text(class, student, item)
            ]
        },
    );
    vec![(
        "quiz.xlsx",
        xlsx(&[("Kahoot! Summary", &summary), ("RawReportData Data", &raw)]),
    )]
}
