//! What scanners and their software write.

use itertools::Itertools;

use super::{Files, headings_of, identity, key_table, keys_of, points, string_of, wide};
use crate::{Class, csv, delimited, id, letter, row};

pub(super) fn fixed_width(class: &Class) -> Files {
    let lines = class.students().map(|student| {
        format!(
            "0001 Y SIMULATED {} {}\r\n",
            id(student),
            string_of(class, student, " ")
        )
    });
    let text: String = [format!("0001 Y KEY       000000 {}\r\n", keys_of(class))]
        .into_iter()
        .chain(lines)
        .collect();
    vec![
        ("quiz.dat", text.into()),
        (
            "itemwise.toml",
            format!(
                "fixed_width = {{ id = [18, 23], answers = [25, {}], key_lines = 1 }}\n",
                24 + class.keys.len()
            )
            .into(),
        ),
    ]
}

pub(super) fn iteman(class: &Class) -> Files {
    let count = class.keys.len();
    let lines = class
        .students()
        .map(|student| format!("{}{}\n", id(student), string_of(class, student, "O")));
    vec![(
        "quiz.dat",
        [format!(
            "{count:3} O N  6\n{}\n{}\n{}\n",
            keys_of(class),
            "4".repeat(count),
            "Y".repeat(count)
        )]
        .into_iter()
        .chain(lines)
        .collect::<String>()
        .into(),
    )]
}

pub(super) fn open_mcr(class: &Class) -> Files {
    let headings = || (1..=class.keys.len() + 5).map(|number| format!("Q{number}"));
    let lead = headings_of(
        "Last Name,First Name,Middle Name,Test Form Code,Student ID,Course ID,Source File",
    );
    let mut rows = vec![lead.into_iter().chain(headings()).collect()];
    for student in class.students() {
        let answers = class
            .items()
            .map(|item| class.letter(student, item))
            .chain(vec![String::new(); 5]);
        rows.push(
            row!["SIMULATED", "", "", "A", id(student), 101, format!("{student}.jpg"); answers],
        );
    }
    vec![
        ("quiz.csv", csv(&rows)),
        (
            "quiz.key.csv",
            csv(&vec![
                row!["Test Form Code", "Source File"; headings()],
                row!["A", "key.jpg"; class.keys.iter().copied().map(letter)],
            ]),
        ),
    ]
}

pub(super) fn formscanner(class: &Class) -> Files {
    let rows = wide(
        class,
        row!["File name"; (1..=6).map(|digit| format!("id.d{digit}"))],
        |item| row![format!("exam.Q{:02}", item + 1)],
        |student: usize| row![format!("scan{student}"); id(student).chars()],
        |student, item| row![class.letter(student, item)],
    );
    vec![
        ("quiz.csv", delimited(&rows, b';')),
        ("quiz.key.csv", csv(&key_table(class))),
    ]
}

pub(super) fn zipgrade(class: &Class) -> Files {
    let lead = headings_of(
        "QuizName,QuizClass,FirstName,LastName,StudentID,CustomID,Earned Points,Possible \
         Points,PercentCorrect,QuizCreated,DataExported,Key Version",
    );
    let who = |student: usize| {
        row![
            "Quiz",
            "Bio",
            "Simulated",
            student,
            id(student),
            "",
            class.total(student),
            class.keys.len(),
            100 * class.total(student) / class.keys.len(),
            "2025-05-06",
            "2025-05-07 08:00:00",
            ""
        ]
    };
    let cells = |student: usize, item: usize| {
        row![
            class.letter(student, item),
            letter(class.keys[item]),
            points(class, student, item),
            if class.is_right(student, item) {
                "C"
            } else {
                "X"
            }
        ]
    };
    vec![(
        "quiz.csv",
        csv(&wide(
            class,
            lead,
            |item| {
                ["Stu", "PriKey", "Points", "Mark"]
                    .map(|word| format!("{word}{}", item + 1))
                    .into()
            },
            who,
            cells,
        )),
    )]
}

pub(super) fn gradescope(class: &Class) -> Files {
    let lead = headings_of(
        "First Name,Last Name,Student ID,Email,Sections,Status,Submission ID,Max Points,Total \
         Score,Version",
    );
    let who = |student: usize| {
        [
            identity(student),
            row![
                "BIO-1",
                "Graded",
                7000 + student,
                class.keys.len(),
                class.total(student),
                "A"
            ],
        ]
        .concat()
    };
    let heading = |item: usize| {
        ["Score", "Weight", "Student Response(s)", "Correct Response"]
            .map(|word| format!("Question {} {word}", item + 1))
            .into()
    };
    let mut rows = wide(class, lead, heading, who, |student: usize, item: usize| {
        row![
            points(class, student, item),
            "1.0",
            class.letter(student, item),
            letter(class.keys[item])
        ]
    });
    rows.push(row![
        "Simulated",
        "Absentee",
        "S00001",
        "S00001@example.org",
        "",
        "Missing",
        "--",
        "--",
        "--"
    ]);
    vec![("quiz.csv", csv(&rows))]
}

pub(super) fn gradescope_scores(class: &Class) -> Files {
    let lead = row![
        "First Name",
        "Last Name",
        "SID",
        "Email",
        "Total Score",
        "Max Points",
        "Status"
    ];
    let who = |student: usize| {
        row![
            "Simulated",
            student,
            id(student),
            "",
            class.total(student),
            class.keys.len(),
            "Graded"
        ]
    };
    let cell = |student: usize, item: usize| {
        row![
            class.answers[student][item]
                .map_or(String::new(), |_| points(class, student, item).to_string())
        ]
    };
    vec![(
        "quiz.csv",
        csv(&wide(
            class,
            lead,
            |item| row![format!("{0}: Question {0} (1.0 pts)", item + 1)],
            who,
            cell,
        )),
    )]
}

pub(super) fn r_exams(class: &Class) -> Files {
    let flags =
        |option: Option<u8>, width: u8| (0..width).map(|at| u8::from(option == Some(at))).join("");
    let who = |student: usize| {
        row![
            id(student),
            "Simulated",
            format!("user{student}"),
            25050600001 + student,
            "00",
            format!("scan{student}.png"),
            class.total(student),
            3
        ]
    };
    let cells = |student: usize, item: usize| {
        row![
            flags(class.answers[student][item], 5),
            flags(Some(class.keys[item]), 4),
            points(class, student, item),
            points(class, student, item)
        ]
    };
    let lead = row![
        "registration",
        "name",
        "id",
        "exam",
        "scrambling",
        "scan",
        "points",
        "mark"
    ];
    vec![(
        "quiz.csv",
        delimited(
            &wide(
                class,
                lead,
                |item| {
                    ["answer", "solution", "check", "points"]
                        .map(|word| format!("{word}.{}", item + 1))
                        .into()
                },
                who,
                cells,
            ),
            b';',
        ),
    )]
}

pub(super) fn amc(class: &Class) -> Files {
    let who = |student: usize| {
        row![
            student + 1,
            id(student),
            "Simulated",
            format!(
                "{:.1}",
                20.0 * class.total(student) as f64 / class.keys.len() as f64
            )
            .replace('.', ",")
        ]
    };
    let rows = wide(
        class,
        row!["Exam", "A:id", "Name", "Mark"],
        |item| {
            row![
                format!("case{}", item + 1),
                format!("TICKED:case{}", item + 1)
            ]
        },
        who,
        |student, item| row![points(class, student, item), class.letter(student, item)],
    );
    vec![("quiz.csv", delimited(&rows, b';'))]
}
