//! No shared report and no log line shows anything of a student, whatever goes wrong.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::{QUIZ, Scratch, cases, finish};

/// It is in every ID, name, group, written answer and student's file name.
const MARKER: &str = "zq";
const LOGGED: [&str; 3] = ["-vvv", "--log-format", "json"];

/// These take the library, a race, a locked file, or a file that no program writes. None of them
/// has any text of a file's in it.
const UNPROVOKED: [&str; 10] = [
    "command.not_one_test",
    "export.no_answer_workbooks",
    "file.cells_out_of_order",
    "file.unreadable_text",
    "input.changed_during_run",
    "input.changed_while_read",
    "input.lost_last_students",
    "input.settings_left_behind",
    "plan.merged_points",
    "output.still_open",
];

fn expand(line: &str) -> String {
    const HEADER: &str = "student,name,Q1,Q2,Q3";
    const STUDENTS: &str = "zq1,Zqa Zqa,A,B,C\nzq2,Zqb Zqb,A,C,D\nzq3,Zqc Zqc,B,C,C";
    let student = |(number, initial): (usize, char)| {
        let answer =
            |item: usize| ["A", "B", "C", "D"][(item + usize::from(item == number % 8)) % 4];
        format!(
            "\nzq{number},Zq{initial} Zq{initial},{}",
            (0..8).map(answer).collect::<Vec<_>>().join(",")
        )
    };
    match line {
        "QUIZ" => format!("{HEADER}\nKEY,,A,B,C\n{STUDENTS}"),
        "UNKEYED" => format!("{HEADER}\n{STUDENTS}"),
        "CLASS" => {
            format!("{HEADER},Q4,Q5,Q6,Q7,Q8\nKEY,,A,B,C,D,A,B,C,D")
                + &(1..=12).zip('a'..).map(student).collect::<String>()
        }
        _ => line.replace("LONG", &"ABCD".repeat(600)),
    }
}

/// What anyone may see, and the kinds of diagnostic that came up.
#[derive(Default)]
struct Seen {
    texts: Vec<(String, String)>,
    /// Each with the file that it is about.
    diagnostics: Vec<(String, String)>,
}

impl Seen {
    fn run(&mut self, name: &str, command: &mut std::process::Command) {
        let log =
            String::from_utf8(command.env("RUST_LOG", "trace").output().unwrap().stderr).unwrap();
        for line in log.lines() {
            let fields = &serde_json::from_str::<Value>(line)
                .unwrap_or_else(|_| panic!("{name}: {line}"))["fields"];
            self.diagnostics.extend(
                fields["kind"]
                    .as_str()
                    .map(|kind| (kind.into(), format!("{name} {}", fields["place"]))),
            );
            self.texts.push((format!("the log of {name}"), line.into()));
        }
    }

    /// Notes are not logged, so they are taken from the JSON.
    fn read_reports(&mut self, scratch: &Scratch) {
        for name in scratch
            .files("out")
            .into_keys()
            .filter(|name| !name.starts_with('.'))
        {
            if name.ends_with(".pdf") {
                self.texts.push((
                    name.clone(),
                    scratch.data_of_pdf(&format!("out/{name}")).to_string(),
                ));
            } else if name.ends_with(".json") {
                let json = scratch.json(&format!("out/{name}"));
                for diagnostic in ["diagnostics", "problems"]
                    .iter()
                    .filter_map(|list| json[list].as_array())
                    .flatten()
                {
                    self.diagnostics.push((
                        diagnostic["kind"].as_str().unwrap().into(),
                        format!("{name} {}", diagnostic["file"]),
                    ));
                }
            }
        }
    }
}

/// What a text file cannot hold.
#[cfg(unix)]
fn provoke_the_rest(scratch: &Scratch, seen: &mut Seen) {
    let link = |target: &str, name: &str| {
        std::os::unix::fs::symlink(scratch.path(target), scratch.path(name)).unwrap()
    };
    scratch.write("in/rest/r.key.csv", "item,key\n1,A\n");
    scratch.write("in/rest/r/Zqa.xlsx", b"PK\x03\x04zq");
    scratch.write("in/rest/r/Zqb.csv", b"zq\0\0\x01");
    scratch.write("in/rest/r/Zqc.numbers", simulate::xlsx(&[]).as_slice());
    link("gone", "in/rest/r/Zqd.xlsx");
    scratch.write("in/rest/damaged.xlsx", b"PK\x03\x04zq");
    scratch.write("in/rest/binary.csv", b"zq\0\0\x01");
    scratch.write("in/rest/panic.csv", expand("QUIZ"));
    let mut zip =
        zip::ZipWriter::new(std::fs::File::create(scratch.path("in/rest/other.xlsb")).unwrap());
    zip.start_file("xl/workbook.bin", zip::write::SimpleFileOptions::default())
        .and_then(|()| zip.finish())
        .unwrap();
    link("gone", "in/rest/folder");
    link("gone", "in/rest/gone.csv");
    link("in", "in/rest/loop");
    seen.run("a check", &mut scratch.command("bank in/rest", &LOGGED));
    seen.run(
        "a time",
        scratch
            .command("run in", &LOGGED)
            .env("SOURCE_DATE_EPOCH", "soon"),
    );
    scratch.write(
        "glyphs/q.csv",
        expand("QUIZ").replace("Zqa Zqa", "Zq\u{10fff0}"),
    );
    seen.run(
        "a glyph",
        &mut scratch.command("run glyphs --out pages --formats json --feedback", &LOGGED),
    );
    let lock = std::fs::File::open(scratch.path("pages/.itemwise/lock")).unwrap();
    lock.lock().unwrap();
    seen.run(
        "a lock",
        &mut scratch.command("run glyphs --out pages", &LOGGED),
    );
    assert!(
        scratch
            .itemwise("check in/rest")
            .text
            .contains("leads back")
    );
    seen.diagnostics.push((
        "input.link_loop".into(),
        "a note that only `check` prints".into(),
    ));
}

#[cfg(all(unix, debug_assertions))]
#[test]
fn no_diagnostic_shows_a_student_in_a_shared_report_or_a_log() {
    let (scratch, cases, mut seen) = (
        Scratch::new(),
        cases::read("problems.txt", expand),
        Seen::default(),
    );
    for case in &cases {
        let folder = format!(
            "{}/{}",
            if case.command.is_some() {
                "alone"
            } else {
                "in"
            },
            case.name()
        );
        case.write(&scratch, &folder);
        if let Some(line) = &case.command {
            seen.run(
                case.name(),
                scratch
                    .command(line, &LOGGED)
                    .current_dir(scratch.path(&folder)),
            );
        }
    }
    scratch.show_data_in_pdfs("");
    provoke_the_rest(&scratch, &mut seen);
    seen.run(
        "the term",
        scratch
            .command("run in --out out --formats pdf,json", &LOGGED)
            .env("ITEMWISE_PANIC_ON", "rest/panic.csv"),
    );
    seen.read_reports(&scratch);

    let leaks = seen.texts.iter().filter_map(|(source, text)| {
        let at = text.to_ascii_lowercase().find(MARKER)?;
        Some(format!(
            "{source}: {}",
            &text
                [text.floor_char_boundary(at.saturating_sub(90))..text.ceil_char_boundary(at + 30)]
        ))
    });
    let mut faults: Vec<String> = leaks.collect();
    for case in &cases {
        let own: BTreeSet<&String> = seen
            .diagnostics
            .iter()
            .filter(|(_, about)| about.contains(case.name()))
            .map(|(kind, _)| kind)
            .collect();
        faults.extend(
            case.title
                .iter()
                .filter(|kind| !own.contains(kind))
                .map(|kind| format!("{kind} gave only {own:?}")),
        );
    }
    let is_provoked = |kind: &&str| seen.diagnostics.iter().any(|(found, _)| found == kind);
    let unprovoked: BTreeSet<&str> = wording::problem::kinds()
        .into_iter()
        .filter(|kind| !is_provoked(kind))
        .collect();
    assert!(
        faults.is_empty() && unprovoked == UNPROVOKED.into(),
        "{}\nnever provoked: {unprovoked:?}",
        faults.join("\n")
    );
}

#[test]
fn staff_see_what_the_pdf_leaves_out_and_the_pdf_has_what_many_wrote() {
    let scratch = Scratch::new();
    let row = |(student, answer): (usize, &str)| {
        let points = u8::from(answer == "Jupiter");
        format!(
            "Student {student},s{student},2025-05-06 09:05:00 \
             UTC,{answer},{points},{points},0,{points}\n"
        )
    };
    let answers = [["Jupiter"; 5].as_slice(), &["Okoro was ill"; 4]].concat();
    let header = "name,sis_id,submitted,501: Planet?,1.0,n correct,n incorrect,score\n".to_owned();
    scratch.write(
        "in/q.csv",
        header + &answers.into_iter().enumerate().map(row).collect::<String>(),
    );
    scratch.show_data_in_pdfs("");
    scratch.itemwise("run in --out out").expect(0, &[]);
    let pdf = scratch.data_of_pdf("out/q.pdf").to_string();
    assert!(pdf.contains("Jupiter") && !pdf.contains("Okoro"));
    assert!(
        scratch
            .sheet("out/q.xlsx", "Options")
            .iter()
            .any(|row| row["Option"] == "Okoro was ill")
    );
    assert_eq!(
        scratch.json("out/q.json")["items"][0]["choices"][1]["id"],
        "Okoro was ill"
    );
}

#[test]
fn a_page_that_hides_the_key_is_the_same_whatever_the_key() {
    let page = |key: &str, items: usize, settings: &str| {
        let (scratch, headings) = (
            Scratch::new(),
            (1..=items)
                .map(|item| format!(",Q{item}"))
                .collect::<String>(),
        );
        let (right, fours) = (format!(",{key}").repeat(items), ",4".repeat(items));
        scratch.write(
            "in/q.csv",
            format!("student{headings}\nKEY{right}\nOPTIONS{fours}\ns1{right}\ns2{right}\n"),
        );
        scratch.show_data_in_pdfs(settings);
        scratch.run("--feedback").expect(0, &[]);
        scratch.data_of_pdf("out/q.feedback/s1.pdf").to_string()
    };
    for items in [4, 60] {
        assert_eq!(page("A", items, ""), page("C", items, ""));
        assert_ne!(
            page("A", items, "feedback_shows_key = true"),
            page("C", items, "feedback_shows_key = true")
        );
    }
}

#[test]
fn a_page_plots_no_test_that_may_be_another_persons() {
    let shows_first = |name: &str, settings: &str| {
        let scratch = Scratch::new();
        ["in/first.csv", "in/second.csv"]
            .iter()
            .for_each(|test| scratch.write(test, QUIZ.replace("Okoro", "Ada Okoro")));
        scratch.write("in/third.csv", QUIZ.replace("Okoro", name));
        scratch.show_data_in_pdfs(settings);
        finish(&mut scratch.command("run in --out out --formats json --feedback", &[]));
        scratch
            .data_of_pdf("out/third.feedback/s1.pdf")
            .to_string()
            .contains("first")
    };
    assert!(shows_first("OKORO A.", ""));
    assert!(
        !shows_first("Dov Marsh", "")
            && !shows_first("Dov Marsh", "course = true")
            && !shows_first("Dov Okoro", "")
    );
}
