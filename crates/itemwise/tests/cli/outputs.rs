//! What stands in the output folder is current, announced, and no more open than its input.

use crate::{QUIZ, Scratch};

const TODAY: &str = "_superseded/2023-11-14";

fn worse() -> String {
    QUIZ.replace("Okoro,A,B,C", "Okoro,B,A,A")
}

/// Two tests, and a course mark.
fn course() -> Scratch {
    let scratch = Scratch::new();
    ["in/a.csv", "in/b.csv"]
        .iter()
        .for_each(|name| scratch.write(name, QUIZ));
    scratch.write("in/itemwise.toml", "[course_mark]\n");
    scratch
}

impl Scratch {
    /// The first student's line of a marks file; `None` if there is no such file.
    fn first_mark(&self, test: &str) -> Option<String> {
        let text = std::fs::read_to_string(self.path(&format!("out/{test}.marks.csv"))).ok()?;
        Some(text.lines().nth(1)?.strip_prefix("s1,")?.into())
    }

    fn remove(&self, path: &str) {
        std::fs::remove_file(self.path(path)).unwrap();
    }

    fn has(&self, path: &str) -> bool {
        self.path(path).exists()
    }
}

#[test]
fn outputs_of_a_failed_or_vanished_input_are_moved_aside_whole() {
    let scratch = Scratch::term();
    scratch.run("").expect(0, &[]);
    let before = scratch.files("out");
    scratch.write("in/a/one.csv", "");
    scratch.remove("in/b/two.csv");
    scratch
        .run("--quiet")
        .expect(1, &["a/one.csv", "empty", "Out of date", "b/two.marks.csv"]);
    let (after, listed) = (
        scratch.files("out"),
        scratch.json("out/_overview.json")["out_of_date"].to_string(),
    );
    for (folder, stem, ending) in [
        ("a", "one", "xlsx"),
        ("a", "one.marks", "csv"),
        ("b", "_course", "json"),
    ] {
        let name = format!("{folder}/{stem}.{ending}");
        assert!(
            listed.contains(&name) && !after.contains_key(&name),
            "{name}"
        );
        assert!(after[&format!("{folder}/{TODAY}/{stem}.superseded.{ending}")] == before[&name]);
    }
    assert_eq!(
        scratch.json("out/a/_course.json")["missing_tests"][0],
        "one"
    );
}

#[test]
fn a_report_in_a_format_no_longer_asked_for_stays_only_while_it_is_true() {
    let scratch = course();
    scratch.run("").expect(0, &[]);
    scratch.write("in/a.csv", worse());
    scratch
        .itemwise("run in --out out --formats json")
        .expect(0, &[]);
    assert_eq!(
        ["a", "b", "_course", "_overview"].map(|name| scratch.has(&format!("out/{name}.xlsx"))),
        [false, true, false, false]
    );
}

#[test]
fn feedback_never_outlives_its_id_or_its_marks() {
    let scratch = Scratch::new();
    scratch.write("in/q.csv", QUIZ);
    scratch.run("--feedback").expect(0, &[]);
    scratch.write("in/q.csv", QUIZ.replace("s2", "s9"));
    scratch.run("--feedback").expect(0, &[]);
    scratch.run("").expect(0, &[]);
    assert_eq!(
        scratch
            .files("out/q.feedback")
            .into_keys()
            .collect::<Vec<_>>(),
        ["index.csv", "s1.pdf", "s3.pdf", "s9.pdf"]
    );
    assert!(scratch.has(&format!("out/{TODAY}/q.feedback/s2.superseded.pdf")));
    scratch.write("in/q.csv", worse());
    scratch.run("").expect(0, &["q.feedback"]);
    assert!(!scratch.has("out/q.feedback"));
}

#[test]
fn ids_that_begin_with_a_sign_stay_as_they_are_and_the_index_names_real_files() {
    let scratch = Scratch::new();
    scratch.write(
        "in/q.csv",
        QUIZ.replace("s1", "@00123456")
            .replace("s2", "+447900123")
            .replace("s3", "-A1"),
    );
    scratch
        .run("--feedback")
        .expect(0, &["1 ID would run as a formula"]);
    assert_eq!(
        scratch.text("out/q.marks.csv"),
        "student,mark\n@00123456,3\n+447900123,1\n'-A1,1\n"
    );
    let index = scratch.text("out/q.feedback/index.csv");
    let files: Vec<&str> = index
        .lines()
        .skip(1)
        .filter_map(|line| line.rsplit(',').next())
        .collect();
    assert!(
        files.len() == 3
            && files
                .iter()
                .all(|file| scratch.has(&format!("out/q.feedback/{file}"))),
        "{index}"
    );
}

#[test]
fn a_report_that_cannot_be_written_costs_only_itself() {
    let scratch = course();
    scratch.run("").expect(0, &[]);
    scratch.write("in/a.csv", worse());
    scratch.write("in/itemwise.toml", "logo = \"gone.png\"\n[course_mark]\n");
    let ran = scratch.itemwise("run in --out out").expect(
        1,
        &[
            "logo names cannot be found",
            "Start with out/_overview.xlsx",
        ],
    );
    assert_eq!(ran.text.matches("cannot be found").count(), 1);
    assert_eq!(
        [scratch.first_mark("a"), scratch.first_mark("_course")],
        [Some("0".into()), Some("50".into())]
    );
    assert_eq!(scratch.json("out/a.json")["students"][0]["mark"], 0.0);
}

#[test]
fn marks_that_could_not_be_written_are_not_announced() {
    let scratch = course();
    scratch.run("").expect(0, &[]);
    scratch.write("in/a.csv", worse());
    // The old file cannot be kept, so it cannot be replaced.
    scratch.write("out/_superseded", "a file where the folder should be");
    let ran = scratch
        .run("")
        .expect(1, &["a.marks.csv", "Do not upload it"]);
    assert!(
        !ran.text.contains("Upload the marks again")
            && scratch
                .files("out")
                .keys()
                .all(|name| !name.contains("changes"))
    );
    scratch.remove("out/_superseded");
    scratch.run("").expect(
        0,
        &[
            "a.changes-2023-11-14-1.csv",
            "_course.changes-2023-11-14-1.csv",
        ],
    );
    assert_eq!(
        scratch.text(&format!("out/{TODAY}/a.marks.superseded.csv")),
        "student,mark\ns1,3\ns2,1\ns3,1\n"
    );
}

#[test]
fn a_change_is_listed_whatever_became_of_the_records() {
    type Damage = fn(&[u8]) -> Option<Vec<u8>>;
    let damages: [Damage; 3] = [
        |_| None,
        |_| Some(b"{".into()),
        |bytes| {
            Some(
                String::from_utf8_lossy(bytes)
                    .replace("\"mark\":3.0", "\"mark\":0.0")
                    .into(),
            )
        },
    ];
    for damage in damages {
        let scratch = course();
        scratch.write("in/c.csv", QUIZ);
        scratch.run("").expect(0, &[]);
        for (name, bytes) in scratch.files("out/.itemwise") {
            let path = format!("out/.itemwise/{name}");
            damage(&bytes).map_or_else(
                || scratch.remove(&path),
                |bytes| scratch.write(&path, bytes),
            );
        }
        scratch.write("in/a.csv", worse());
        scratch.remove("in/c.csv");
        scratch.run("").expect(0, &["1 mark changed"]);
        assert!(
            scratch
                .text("out/a.changes-2023-11-14-1.csv")
                .contains("\ns1,3,0,")
        );
        assert!(
            scratch
                .text("out/_course.changes-2023-11-14-1.csv")
                .contains("\ns1,100,50,")
        );
        assert!(!scratch.has("out/c.marks.csv"));
    }
}

#[test]
fn a_lost_ledger_is_rebuilt_from_the_other_records() {
    let scratch = course();
    scratch.run("").expect(0, &[]);
    scratch.write("out/.itemwise/ledger.json", "");
    scratch.write("in/a.csv", worse());
    scratch.run("").expect(0, &["1 test analysed, 1 unchanged"]);
    assert!(
        scratch
            .files("out")
            .keys()
            .all(|name| !name.contains("kept"))
    );
}

#[test]
fn a_change_is_listed_against_the_file_that_is_there() {
    let scratch = Scratch::new();
    scratch.write("in/q.csv", QUIZ);
    scratch.run("").expect(0, &[]);
    scratch.write(
        "out/q.marks.csv",
        "student;mark\r\ns1;3\r\ns2;2,5\r\ns3;1\r\n",
    );
    scratch
        .run("")
        .expect(0, &["1 mark changed", "edited marks file", "kept as"]);
    assert!(
        scratch
            .text("out/q.changes-2023-11-14-1.csv")
            .ends_with("\ns2,2.5,1,,edited marks file,,3\n")
    );

    scratch.write("in/q.tsv", worse().replace(',', "\t"));
    scratch.run("").expect(0, &[]);
    scratch.remove("in/q.csv");
    scratch.run("").expect(0, &["1 mark changed"]);
    assert!(
        scratch
            .text("out/q.changes-2023-11-14-2.csv")
            .contains("\ns1,3,0,")
    );
}

#[test]
fn a_change_is_listed_when_the_answer_file_is_renamed_too() {
    let scratch = course();
    scratch.run("").expect(0, &[]);
    std::fs::rename(scratch.path("in/a.csv"), scratch.path("in/final.csv")).unwrap();
    scratch.write("in/final.corrections.csv", "item,key\nQ2,B|C\n");
    scratch
        .run("")
        .expect(0, &["final.changes-2023-11-14-1.csv"]);
    assert!(
        scratch
            .text("out/final.changes-2023-11-14-1.csv")
            .contains("\ns2,1,2,,added key table,")
    );

    ["in/final.csv", "in/final.corrections.csv"]
        .iter()
        .for_each(|name| scratch.remove(name));
    scratch.write("in/a.csv", QUIZ);
    scratch.run("").expect(0, &["a.changes-2023-11-14-1.csv"]);
    scratch.remove("in/a.csv");
    scratch
        .files("out/.itemwise")
        .keys()
        .filter(|name| name.starts_with("marks-"))
        .for_each(|name| scratch.remove(&format!("out/.itemwise/{name}")));
    scratch.write(
        "in/saved again.tsv",
        QUIZ.replace("KEY,,A", "KEY,,B").replace(',', "\t"),
    );
    scratch
        .run("")
        .expect(0, &["saved again.changes-2023-11-14-1.csv"]);
}

#[test]
fn a_renamed_folder_keeps_its_history_over_a_gap() {
    let scratch = Scratch::term();
    scratch.write("in/itemwise.toml", "[course_mark]\n");
    scratch.run("").expect(0, &[]);
    std::fs::rename(scratch.path("in/a"), scratch.path("away")).unwrap();
    scratch.run("").expect(0, &["Out of date"]);
    std::fs::rename(scratch.path("away"), scratch.path("in/c")).unwrap();
    scratch.write("in/c/one.key.csv", "item,key\nQ1,ALL\n");
    scratch
        .run("")
        .expect(0, &["c/one.changes-", "c/_course.changes-"]);
}

#[test]
fn a_changed_pass_is_listed_even_without_the_records() {
    let scratch = Scratch::new();
    scratch.write("in/q.csv", QUIZ);
    scratch.write("in/itemwise.toml", "pass_mark = 1\n");
    scratch.run("").expect(0, &[]);
    std::fs::remove_dir_all(scratch.path("out/.itemwise")).unwrap();
    scratch.write("in/itemwise.toml", "pass_mark = 2\n");
    scratch.run("").expect(0, &["2 pass decisions"]);
}

#[test]
fn an_emptied_text_file_does_not_drop_out_of_its_course() {
    let scratch = course();
    scratch.write("in/c.txt", worse());
    scratch.run("").expect(0, &[]);
    for text in ["", "student,na"] {
        scratch.write("in/c.txt", text);
        scratch.run("").expect(1, &["c.txt", "no table of answers"]);
        assert_eq!(scratch.first_mark("_course").unwrap(), "");
    }
}

#[test]
fn a_mark_that_is_now_out_of_less_has_changed() {
    let scratch = Scratch::new();
    scratch.write("in/q.csv", QUIZ);
    scratch.run("").expect(0, &[]);
    scratch.write("in/q.corrections.csv", "item,key\nQ2,DROP\n");
    scratch.run("--strict").expect(1, &["3 marks changed"]);
    assert!(
        scratch
            .text("out/q.changes-2023-11-14-1.csv")
            .contains("\ns2,1,1,,added key table,3,2\n")
    );
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn what_cannot_be_read_holds_back_what_depends_on_it() {
        let names = [
            "a.corrections.csv",
            "a.key.csv",
            "a.adjustments.csv",
            "a.roster.csv",
            "a.tsv",
        ];
        for name in names {
            let scratch = course();
            symlink("gone", scratch.path(&format!("in/{name}"))).unwrap();
            scratch.run("").expect(1, &[name, "cannot be read"]);
            assert_eq!(
                ["a", "b", "_course"].map(|test| scratch.first_mark(test)),
                [None, Some("3".into()), Some(String::new())]
            );
        }
    }

    #[test]
    fn settings_that_cannot_be_read_give_no_marks() {
        let scratch = Scratch::term();
        symlink("gone", scratch.path("in/a/itemwise.toml")).unwrap();
        scratch
            .run("")
            .expect(1, &["a/itemwise.toml", "2 tests analysed, 2 failed"]);
        scratch
            .itemwise("run in/a/one.csv --out alone")
            .expect(2, &["itemwise.toml"]);
        symlink("gone", scratch.path("itemwise.toml")).unwrap();
        scratch.run("").expect(2, &["../itemwise.toml"]);
    }

    #[test]
    fn returned_workbooks_that_cannot_be_read_hold_back_course_marks() {
        let scratch = course();
        scratch.write("in/c.key.csv", "item,key,options\n1,A,2\n");
        symlink("gone", scratch.path("in/c")).unwrap();
        scratch.run("").expect(1, &["cannot be read"]);
        assert_eq!(scratch.first_mark("_course").unwrap(), "");
        scratch.remove("in/c");
        scratch.write(
            "in/c/Lind/answers.csv",
            "Test,c\nStudent,s2\nQuestion,Option,Text,Your answer\n1,A,x,Correct\n1,B,y,Wrong\n",
        );
        symlink("gone", scratch.path("in/c/s1.xlsx")).unwrap();
        scratch.run("").expect(1, &["c/s1.xlsx"]);
        assert!(
            scratch
                .text("out/_course.marks.csv")
                .starts_with("student,mark\ns1,\ns2,55.5")
        );
        scratch.remove("in/c/s1.xlsx");
        scratch.write("in/c/s1.pdf", "%PDF-1.7");
        scratch.run("").expect(1, &["c/s1.pdf"]);
        assert_eq!(scratch.first_mark("_course").unwrap(), "");
    }

    #[test]
    fn a_second_workbook_that_cannot_be_read_holds_its_students_mark() {
        let scratch = Scratch::new();
        scratch.write("in/c.key.csv", "item,key,options\n1,A,2\n");
        for id in ["77001", "77002"] {
            scratch.write(
                &format!("in/c/c - {id}.csv"),
                format!(
                    "Test,c\nStudent,{id}\nQuestion,Option,Text,Your answer\n1,A,x,Correct\n\
                     1,B,y,Wrong\n"
                ),
            );
        }
        symlink("gone", scratch.path("in/c/c - 77002 (2).xlsx")).unwrap();
        scratch.run("").expect(1, &["cannot be read"]);
        assert_eq!(
            scratch.text("out/c.marks.csv"),
            "student,mark\n77001,1\n77002,\n"
        );
    }

    fn mode(scratch: &Scratch, path: &str) -> u32 {
        scratch.path(path).metadata().unwrap().permissions().mode() & 0o777
    }

    fn set_mode(scratch: &Scratch, path: &str, mode: u32) {
        std::fs::set_permissions(scratch.path(path), std::fs::Permissions::from_mode(mode))
            .unwrap();
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn whoever_an_access_list_keeps_from_the_input_cannot_read_the_marks() {
        let scratch = course();
        set_mode(&scratch, "", 0o755);
        // The entries are the owner, one user with no rights, the group, the mask and everybody
        // else.
        let entries: [(u16, u16, u32); 5] = [
            (1, 6, !0),
            (2, 0, 4242),
            (4, 4, !0),
            (16, 4, !0),
            (32, 4, !0),
        ];
        let mut list = 2u32.to_le_bytes().to_vec();
        for (tag, rights, id) in entries {
            list.extend(
                [
                    &tag.to_le_bytes()[..],
                    &rights.to_le_bytes(),
                    &id.to_le_bytes(),
                ]
                .concat(),
            );
        }
        if let Err(error) = xattr::set(scratch.path("in/a.csv"), "system.posix_acl_access", &list) {
            return assert_eq!(error.kind(), std::io::ErrorKind::Unsupported);
        }
        scratch.run("").expect(0, &[]);
        let others = |name: &str| mode(&scratch, name) & 0o004;
        assert_eq!(
            [others("out/a.marks.csv"), others("out/b.marks.csv")],
            [0, 4]
        );
    }

    #[test]
    fn closing_an_input_closes_all_that_was_made_of_it() {
        let scratch = course();
        set_mode(&scratch, "", 0o755);
        scratch.run("").expect(0, &[]);
        scratch.write("in/a.csv", worse());
        scratch.run("--feedback").expect(0, &[]);
        let before = mode(&scratch, "out/b.marks.csv");
        set_mode(&scratch, "in/a.csv", 0o600);
        scratch.run("--feedback").expect(0, &[]);
        let is_of_a = |name: &String| {
            ["a.", "_course."]
                .iter()
                .any(|start| name.rsplit("14/").next().unwrap().starts_with(start))
        };
        let made: Vec<String> = scratch.files("out").into_keys().filter(is_of_a).collect();
        assert!(
            made.iter().any(|name| name.contains("superseded"))
                && made.iter().any(|name| name.contains("changes"))
        );
        for name in
            made.iter()
                .map(String::as_str)
                .chain(["a.feedback", "b.feedback/s1.pdf", ".itemwise"])
        {
            assert_eq!(mode(&scratch, &format!("out/{name}")) & 0o077, 0, "{name}");
        }
        assert_eq!(mode(&scratch, "out/b.marks.csv"), before);
    }

    #[test]
    fn closing_a_folder_closes_what_is_left_of_tests_that_have_failed_or_gone() {
        let scratch = course();
        set_mode(&scratch, "", 0o755);
        scratch.run("--feedback").expect(0, &[]);
        scratch.remove("in/a.csv");
        scratch.write("in/b.csv", "");
        scratch.run("").expect(1, &[]);
        set_mode(&scratch, "in", 0o700);
        scratch.run("").expect(1, &[]);
        let outputs = scratch
            .files("out")
            .into_keys()
            .filter(|name| !name.starts_with('.'));
        for name in outputs.chain([".itemwise".into()]) {
            assert_eq!(mode(&scratch, &format!("out/{name}")) & 0o077, 0, "{name}");
        }
    }

    #[test]
    fn a_marks_file_that_was_closed_comes_back_closed_and_so_does_its_list() {
        let scratch = course();
        set_mode(&scratch, "", 0o755);
        scratch.run("").expect(0, &[]);
        set_mode(&scratch, "out/a.marks.csv", 0o600);
        set_mode(&scratch, "out/a.xlsx", 0o600);
        scratch.write("in/a.csv", "");
        scratch.run("").expect(1, &[]);
        scratch.write("in/a.csv", worse());
        scratch.run("").expect(0, &[]);
        assert_eq!(
            ["a.marks.csv", "a.xlsx", "a.changes-2023-11-14-1.csv"]
                .map(|name| mode(&scratch, &format!("out/{name}"))),
            [0o600; 3]
        );
    }

    #[test]
    fn a_closed_file_that_fails_still_closes_the_course_marks() {
        let scratch = course();
        set_mode(&scratch, "", 0o755);
        scratch.run("").expect(0, &[]);
        std::os::unix::fs::symlink("gone", scratch.path("in/a.adjustments.csv")).unwrap();
        set_mode(&scratch, "in/a.csv", 0o600);
        scratch.run("").expect(1, &[]);
        let of_course: Vec<String> = scratch
            .files("out")
            .into_keys()
            .filter(|name| name.contains("_course"))
            .collect();
        assert!(of_course.iter().any(|name| name.contains("changes")));
        assert!(
            of_course
                .iter()
                .all(|name| mode(&scratch, &format!("out/{name}")) == 0o600)
        );
    }

    #[test]
    fn a_refused_run_still_closes_what_was_made_of_a_closed_file() {
        let scratch = course();
        set_mode(&scratch, "", 0o755);
        scratch.run("").expect(0, &[]);
        set_mode(&scratch, "in/a.csv", 0o600);
        scratch.write("in/itemwise.toml", "pas_mark = 1\n");
        scratch.run("").expect(2, &[]);
        let modes = ["a.marks.csv", "_course.xlsx", "b.marks.csv"]
            .map(|name| mode(&scratch, &format!("out/{name}")));
        assert_eq!(modes, [0o600, 0o600, 0o644]);
    }

    #[test]
    fn a_closed_folder_or_roster_closes_the_marks_and_the_records() {
        for (closed, allowed, taken) in [("in", 0o700, 0o077), ("in/roster.csv", 0o640, 0o007)] {
            let scratch = course();
            scratch.write("in/roster.csv", "student\ns1\ns2\ns3\n");
            set_mode(&scratch, "", 0o755);
            set_mode(&scratch, closed, allowed);
            scratch.run("").expect(0, &[]);
            for name in scratch
                .files("out")
                .into_keys()
                .filter(|name| !name.ends_with("lock") && !name.ends_with("owner.json"))
            {
                assert_eq!(mode(&scratch, &format!("out/{name}")) & taken, 0, "{name}");
            }
        }
    }

    #[test]
    fn a_rewrite_keeps_the_permissions_that_a_person_chose() {
        for (input, chosen) in [(0o644, 0o600), (0o600, 0o640)] {
            let scratch = course();
            set_mode(&scratch, "", 0o755);
            set_mode(&scratch, "in/a.csv", input);
            scratch.run("").expect(0, &[]);
            set_mode(&scratch, "out/a.marks.csv", chosen);
            scratch.write("in/a.csv", worse());
            scratch.run("").expect(0, &[]);
            assert_eq!(
                (
                    scratch.first_mark("a").unwrap().as_str(),
                    mode(&scratch, "out/a.marks.csv")
                ),
                ("0", chosen)
            );
        }
    }
}

#[test]
fn a_renamed_test_is_compared_despite_an_edited_answer_or_lost_records() {
    let scratch = course();
    scratch.run("").expect(0, &[]);
    scratch.remove("in/a.csv");
    scratch.write("in/c.csv", worse());
    scratch.run("").expect(0, &["c.changes-"]);
    scratch.remove("in/c.csv");
    std::fs::remove_dir_all(scratch.path("out/.itemwise")).unwrap();
    scratch.write("in/d.csv", QUIZ);
    scratch.run("").expect(0, &["d.changes-"]);
    assert!(
        scratch
            .text("out/d.changes-2023-11-14-1.csv")
            .contains("\ns1,0,3,")
    );
}

#[test]
fn a_renamed_test_that_comes_back_unchanged_has_no_changes() {
    let scratch = Scratch::new();
    scratch.write("in/a.csv", QUIZ);
    scratch.write("in/other.csv", QUIZ.replace("\ns", "\nt"));
    scratch.run("").expect(0, &[]);
    scratch.remove("in/a.csv");
    scratch.write("in/b.csv", worse());
    scratch.run("").expect(0, &["1 mark changed"]);
    scratch.remove("in/b.csv");
    scratch.run("").expect(0, &[]);
    scratch.write("in/b.csv", worse());
    assert!(
        !scratch
            .run("")
            .expect(0, &[])
            .text
            .contains("changed since")
    );
}

const WITH_EMAILS: &str = "student,name,email,Q1,Q2,Q3\nKEY,,,A,B,C\n101,Ann Ash,ann@example.org,A,B,C\n102,Bob \
     Bay,bob@example.org,A,C,C\n103,Cy Cole,cy@example.org,B,B,D\n";
const ROSTER: &str = "student,name,email\n101,Ann Ash,ann@example.org\n102,Bob Bay,bob@example.org\n103,Cy \
     Cole,cy@example.org\n";

#[test]
fn no_page_is_addressed_to_another_student() {
    let scratch = Scratch::new();
    scratch.write("in/q.csv", WITH_EMAILS.replace("ann@", "bob@"));
    scratch
        .run("--feedback")
        .expect(0, &["2 students share an email address"]);
    assert!(!scratch.text("out/q.feedback/index.csv").contains("bob@"));
    scratch.write("in/roster.csv", ROSTER);
    scratch.run("--feedback --strict").expect(0, &[]);
    assert!(
        scratch
            .text("out/q.feedback/index.csv")
            .contains("101,Ann Ash,ann@example.org,101.pdf")
    );
}

#[test]
fn a_mistyped_id_is_not_uploaded() {
    let scratch = Scratch::new();
    scratch.write("in/roster.csv", ROSTER);
    scratch.write("in/q.csv", WITH_EMAILS.replace("102,", "192,"));
    scratch.run("").expect(0, &["192 for 102"]);
    assert_eq!(
        scratch.text("out/q.marks.csv"),
        "student,mark\n101,3\n102,2\n103,1\n"
    );
    // With another name too, it is the address that is wrong.
    scratch.write(
        "in/q.csv",
        WITH_EMAILS.replace("102,Bob Bay", "192,Dov Dale"),
    );
    scratch.run("").expect(0, &["not on the roster"]);
    assert_eq!(
        scratch.text("out/q.marks.csv"),
        "student,mark\n101,3\n192,2\n103,1\n102,\n"
    );
}

#[test]
fn an_id_that_is_another_students_gives_them_no_mark() {
    let scratch = Scratch::new();
    scratch.write("in/roster.csv", ROSTER);
    let swapped = WITH_EMAILS
        .replace("101,Ann", "102,Ann")
        .replace("102,Bob", "101,Bob");
    scratch.write("in/q.csv", &swapped);
    scratch.run("").expect(0, &["102 for 101"]);
    assert_eq!(
        scratch.text("out/q.marks.csv"),
        "student,mark\n101,3\n102,2\n103,1\n"
    );
    // A name alone does not say which of the two is wrong.
    scratch.write("in/q.csv", swapped.replace("@example.org", "@example.com"));
    scratch.run("").expect(0, &["2 marks are withheld"]);
    assert_eq!(
        scratch.text("out/q.marks.csv"),
        "student,mark\n103,1\n101,\n102,\n"
    );
}

#[test]
fn a_misnamed_table_of_changes_is_no_test() {
    for name in [
        "a.adjustments (1)",
        "a.adjustment",
        "a corrections Okoro",
        "a.adjustmnts",
        "appeals",
    ] {
        let scratch = course();
        scratch.write(&format!("in/{name}.csv"), "student,item,points\ns1,Q3,0\n");
        scratch.run("").expect(1, &[name]);
        assert_eq!(
            [scratch.first_mark("a"), scratch.first_mark("_course")],
            [None, None]
        );
    }
}

#[test]
fn a_renamed_test_waits_for_its_settings() {
    let scratch = Scratch::new();
    scratch.write("in/a.csv", QUIZ);
    scratch.write("in/itemwise.toml", "[tests.a]\nout_of = 30\n");
    scratch.run("").expect(0, &[]);
    scratch.remove("in/a.csv");
    scratch.write("in/b.csv", QUIZ);
    scratch.run("").expect(1, &["still go by its old name"]);
    scratch.run("--force").expect(1, &[]);
    assert_eq!(
        [scratch.first_mark("a"), scratch.first_mark("b")],
        [None, None]
    );
    scratch.write("in/itemwise.toml", "[tests.b]\nout_of = 30\n");
    scratch.run("").expect(0, &[]);
    assert_eq!(scratch.first_mark("b").unwrap(), "30");
}

#[test]
fn a_late_sitting_costs_nobody_a_zero() {
    let scratch = course();
    scratch.write("in/b late.csv", "student,Q1,Q2,Q3\nKEY,A,B,C\ns2,A,B,C\n");
    scratch.run("").expect(0, &["may be a late sitting"]);
    assert_eq!(scratch.first_mark("_course").unwrap_or_default(), "");
}

#[test]
fn a_student_lost_from_a_file_that_is_cut_short_is_not_absent() {
    let scratch = course();
    scratch.write(
        "in/b.csv",
        "student,Q1,Q2,Q3\nKEY,A,B,C\ns2,A,B,C\ns3,A,B,B\ns9",
    );
    scratch.run("").expect(0, &["withheld"]);
    assert_eq!(scratch.first_mark("_course").unwrap_or_default(), "");
}

/// Twelve students, each with answers of their own. The first has them all right.
fn varied_class() -> String {
    let letter = |student: usize, item: usize| if student >> item & 1 == 0 { "A" } else { "B" };
    let rows = (0..12).map(|student| {
        format!(
            "s{student},{}\n",
            [0, 1, 2, 3].map(|item| letter(student, item)).join(",")
        )
    });
    "student,Q1,Q2,Q3,Q4\nKEY,A,A,A,A\n".to_owned() + &rows.collect::<String>()
}

#[test]
fn a_copy_under_any_name_is_not_counted_twice() {
    let scratch = Scratch::new();
    ["in/a.csv", "in/scan_0412.csv"]
        .iter()
        .for_each(|name| scratch.write(name, varied_class()));
    scratch.write("in/itemwise.toml", "[course_mark]\n");
    scratch.run("").expect(0, &["the same test twice"]);
    assert!(
        scratch
            .text("out/_course.marks.csv")
            .starts_with("student,mark\ns0,\ns1,\n")
    );
}

#[test]
fn a_recovered_or_newly_saved_file_is_compared_with_its_original() {
    for original in ["".to_owned(), varied_class()] {
        let scratch = Scratch::new();
        scratch.write("in/a.csv", varied_class());
        scratch.run("").expect(0, &[]);
        scratch.write("in/a.csv", &original);
        scratch.run("");
        if original.is_empty() {
            scratch.remove("in/a.csv");
        }
        scratch.write("in/fixed.csv", varied_class().replace("s0,A", "s0,B"));
        scratch.run("").expect(0, &["1 mark changed"]);
    }
}

#[test]
fn a_restored_file_is_not_compared_with_a_copy_that_has_gone() {
    let scratch = Scratch::new();
    ["in/a.csv", "in/a (1).csv"]
        .iter()
        .for_each(|name| scratch.write(name, varied_class()));
    scratch.run("").expect(0, &[]);
    scratch.remove("in/a (1).csv");
    let corrected = varied_class().replace("s0,A", "s0,B");
    for (text, status) in [(corrected.as_str(), 0), ("", 1)] {
        scratch.write("in/a.csv", text);
        scratch.run("").expect(status, &[]);
    }
    scratch.write("in/a.csv", corrected);
    assert!(
        !scratch
            .run("")
            .expect(0, &[])
            .text
            .contains("changed since")
    );
}

#[test]
fn a_file_named_after_a_short_id_is_not_reported_under_it() {
    for (name, id, status) in [
        ("mid_004205", "004205", 1),
        ("mid0017", "0017", 1),
        ("mid 2027", "2027", 0),
        ("quiz 17", "0017", 0),
    ] {
        let scratch = Scratch::new();
        scratch.write(
            &format!("in/{name}.csv"),
            format!("student,Q1,Q2,Q3\nKEY,A,B,C\n{id},A,B,D\n"),
        );
        scratch.run("").expect(status, &[]);
        assert_eq!(scratch.has(&format!("out/{name}.json")), status == 0);
    }
}

#[test]
fn a_file_that_has_lost_its_last_lines_is_refused_until_that_is_confirmed() {
    let scratch = Scratch::new();
    scratch.write("in/a.csv", varied_class());
    scratch.run("").expect(0, &[]);
    scratch.write("in/a.csv", varied_class().split("s8,").next().unwrap());
    scratch.run("").expect(1, &["The last 4 students"]);
    scratch.run("").expect(1, &[]);
    assert!(!scratch.has("out/a.marks.csv"));
    scratch.run("--force").expect(0, &["4 marks changed"]);
    scratch.run("").expect(0, &[]);
}

#[test]
fn a_test_that_fails_is_no_change_of_settings() {
    let scratch = course();
    scratch.write("in/itemwise.toml", "[course_mark]\n[tests.b]\nweight = 2\n");
    scratch.run("").expect(0, &[]);
    scratch.write("in/b.csv", "");
    assert!(
        !scratch
            .run("")
            .expect(1, &["marks changed"])
            .text
            .contains("changed settings")
    );
}

#[test]
fn misspelt_corrections_hold_back_the_marks() {
    let scratch = course();
    scratch.write("in/a.corections.csv", "item,key\nQ3,A\n");
    scratch
        .run("")
        .expect(1, &["a.corections.csv", "belongs to no test"]);
    assert_eq!(
        [scratch.first_mark("a"), scratch.first_mark("_course")],
        [None, None]
    );
}

#[test]
fn a_corrected_copy_beside_its_original_is_not_counted_twice() {
    let scratch = course();
    scratch.write("in/a (corrected).csv", scratch.text("in/a.csv"));
    scratch.run("").expect(0, &["the same test twice"]);
    assert_eq!(scratch.first_mark("_course").unwrap_or_default(), "");
}

#[test]
fn a_lone_sitting_is_not_reported_under_its_students_surname() {
    let scratch = Scratch::new();
    scratch.write(
        "in/late/Marsh.csv",
        "student,Q1,Q2,Q3\nKEY,A,B,C\ns4,A,B,D\n",
    );
    scratch.run("").expect(0, &[]);
    scratch.write(
        "in/q.csv",
        format!("{QUIZ}s4,Bruxia Marsh,A,A,A\ns5,Dale,A,B,B\n"),
    );
    let log = scratch.run("-vv --log-format json").expect(1, &[]).text;
    assert!(
        !log.contains("Marsh") && !scratch.has("out/late/Marsh.json"),
        "{log}"
    );
}

#[test]
fn marks_are_compared_after_a_folder_is_renamed_and_the_records_are_lost() {
    let scratch = Scratch::new();
    scratch.write("in/old/q.csv", QUIZ);
    scratch.run("").expect(0, &[]);
    scratch.remove("in/old/q.csv");
    std::fs::remove_dir_all(scratch.path("out/.itemwise")).unwrap();
    scratch.write("in/new/q.csv", worse());
    scratch.run("").expect(0, &["1 mark changed"]);
}

#[test]
fn a_late_sitting_is_not_reported_under_a_name_that_other_tests_know() {
    let scratch = Scratch::new();
    scratch.write(
        "in/q.csv",
        format!("{QUIZ}s4,Bruxia Marsh,A,A,A\ns5,Dale,A,B,B\n"),
    );
    scratch.write(
        "in/late/Bruxia Marsh.csv",
        "student,Q1,Q2,Q3\nKEY,A,B,C\ns4,A,B,D\n",
    );
    scratch.write("in/marsh@example.org.xlsx", "junk");
    let log = scratch.run("-vv --log-format json").expect(1, &[]).text;
    assert!(
        !log.to_lowercase().contains("marsh") && !scratch.has("out/late/Bruxia Marsh.json"),
        "{log}"
    );
}

#[test]
fn a_test_is_compared_with_its_newest_former_name() {
    let scratch = Scratch::new();
    scratch.write("in/other.csv", QUIZ.replace("\ns", "\nt"));
    ["in/a.csv", "in/b.csv"]
        .iter()
        .for_each(|name| scratch.write(name, QUIZ));
    scratch.run("").expect(0, &[]);
    scratch.remove("in/a.csv");
    scratch.write("in/b.csv", worse());
    scratch.run("").expect(0, &["1 mark changed"]);
    scratch.remove("in/b.csv");
    scratch.run("").expect(0, &[]);
    scratch.write("in/c.csv", QUIZ);
    scratch.run("").expect(0, &["c.changes-"]);
}
