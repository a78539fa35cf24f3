//! Nothing of the user's is lost, one failure costs one test, and text stays text.

use calamine::Reader;

use crate::{QUIZ, Scratch, finish};

#[test]
fn edited_and_foreign_files_are_kept_and_inputs_never_written() {
    let scratch = Scratch::term();
    let inputs = scratch.files("in");
    scratch.write("out/a/one.json", "somebody's notes");
    scratch
        .run("")
        .expect(0, &["kept as a/one.kept-2023-11-14.json"]);
    scratch.write("out/a/one.json", "an edit");
    scratch
        .run("--force --quiet")
        .expect(0, &["kept as a/one.kept-2023-11-14-2.json"]);
    assert_eq!(
        ["", "-2"].map(|number| scratch.text(&format!("out/a/one.kept-2023-11-14{number}.json"))),
        ["somebody's notes", "an edit"]
    );
    assert!(
        scratch.files("in") == inputs
            && scratch
                .files("out")
                .keys()
                .filter(|name| name.contains("kept"))
                .count()
                == 2
    );
}

#[test]
fn an_unmounted_input_or_another_inputs_output_touches_nothing() {
    let scratch = Scratch::term();
    scratch.run("").expect(0, &[]);
    let before = scratch.files("out");
    std::fs::rename(scratch.path("in"), scratch.path("other")).unwrap();
    scratch.run("").expect(2, &["cannot be opened"]);
    std::fs::create_dir(scratch.path("in")).unwrap();
    scratch.run("").expect(2, &["no answer files"]);
    scratch
        .itemwise("run other --out out")
        .expect(2, &["another input"]);
    scratch
        .itemwise("run other --out other")
        .expect(2, &["inside the output"]);
    assert!(scratch.files("out") == before);
}

#[cfg(debug_assertions)]
#[test]
fn a_panic_costs_only_its_test() {
    let scratch = Scratch::term();
    finish(
        scratch
            .command("run in --out out --formats json", &[])
            .env("ITEMWISE_PANIC_ON", "a/one.csv"),
    )
    .expect(1, &["failed unexpectedly", "3 tests analysed, 1 failed"]);
    assert_eq!(
        scratch.json("out/a/_course.json")["missing_tests"][0],
        "one"
    );
    scratch
        .itemwise("run in --out out --formats json")
        .expect(0, &["1 test analysed, 3 unchanged"]);
}

#[test]
fn a_folder_that_cannot_be_written_costs_only_its_tests() {
    let scratch = Scratch::term();
    scratch.write("out/a", "a file where the folder should be");
    scratch.run("").expect(
        1,
        &[
            "a/one.xlsx",
            "Close it if it is open",
            "2 not wholly written",
        ],
    );
    std::fs::remove_file(scratch.path("out/a")).unwrap();
    scratch
        .run("")
        .expect(0, &["2 tests analysed, 2 unchanged"]);
}

#[test]
fn clashing_names_get_their_own_reports_and_clutter_is_passed_over() {
    let scratch = Scratch::new();
    let rows = QUIZ
        .lines()
        .map(|line| line.split(',').map(String::from).collect())
        .collect();
    ["quiz.csv", "_course.csv", "book - One.csv"]
        .into_iter()
        .for_each(|name| scratch.write(&format!("in/{name}"), QUIZ));
    scratch.write("in/Quiz.xlsx", simulate::xlsx(&[("Sheet1", &rows)]));
    scratch.write(
        "in/book.xlsx",
        simulate::xlsx(&[("One", &rows), ("Two", &rows)]),
    );
    [
        "~$Quiz.xlsx",
        ".~lock.quiz.csv#",
        "notes.txt",
        "scan.pdf",
        "grades-old.csv",
    ]
    .into_iter()
    .for_each(|name| scratch.write(&format!("in/{name}"), "Not a table."));
    scratch.write("in/itemwise.toml", "ignore = [\"grades*\"]\n");
    for _ in 0..2 {
        scratch
            .itemwise("run in --out in/reports --formats json")
            .expect(0, &[]);
    }
    let names: Vec<String> = scratch
        .files("in/reports")
        .into_keys()
        .filter_map(|name| Some(name.strip_suffix(".marks.csv")?.into()))
        .collect();
    assert_eq!(
        names,
        [
            "Quiz (xlsx)",
            "_course (2)",
            "book - One (2)",
            "book - One",
            "book - Two",
            "quiz (csv)"
        ]
    );
}

#[cfg(unix)]
#[test]
fn links_lead_nowhere_that_they_should_not() {
    let scratch = Scratch::term();
    let link = |target: &str, name: &str| {
        std::os::unix::fs::symlink(scratch.path(target), scratch.path(name)).unwrap()
    };
    scratch.write("elsewhere/secret.csv", "student\nx\n");
    scratch.write("out/keep", "");
    link("in", "in/a/loop");
    link("gone.csv", "in/a/broken.csv");
    link("elsewhere", "out/b");
    scratch.run("").expect(
        1,
        &[
            "a/broken.csv",
            "is a link",
            "1 failed, 2 not wholly written",
        ],
    );
    assert_eq!(scratch.files("elsewhere").len(), 1);
    link("elsewhere/secret.csv", "in/list.csv");
    scratch.write("in/itemwise.toml", "roster = \"list.csv\"\n");
    scratch.run("").expect(2, &["outside the input folder"]);
}

#[test]
fn text_from_an_input_stays_text() {
    let scratch = Scratch::new();
    scratch.write(
        "in/quiz.csv",
        "student,name,\"#panic(1) $x$ *\",Q2\nKEY,,A,B\n=1+1,@SUM(A1),A,B\n\
         ../../up,x,A,\u{1b}[2J\n",
    );
    let ran = scratch
        .itemwise("run in --out out --feedback")
        .expect(0, &[]);
    assert!(!ran.text.contains('\u{1b}'));
    assert_eq!(
        scratch.text("out/quiz.marks.csv"),
        "student,mark\n'=1+1,2\n../../up,\n"
    );
    assert_eq!(
        scratch.sheet("out/quiz.xlsx", "Students")[0]["Student"].to_string(),
        "=1+1"
    );
    assert!(
        calamine::open_workbook::<calamine::Xlsx<_>, _>(scratch.path("out/quiz.xlsx"))
            .unwrap()
            .worksheet_formula("Students")
            .unwrap()
            .is_empty()
    );
    assert!(
        scratch
            .files("")
            .keys()
            .all(|name| name.starts_with("in/") || name.starts_with("out/"))
            && scratch.path("out/quiz.feedback/_.._.._up.pdf").exists()
    );
}

#[test]
fn workbooks_that_unpack_to_far_more_than_their_size_are_refused() {
    let scratch = Scratch::new();
    let package = |name: &str, parts: &[(&str, &[u8])]| {
        let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        parts.iter().for_each(|(part, bytes)| {
            zip.start_file(*part, zip::write::SimpleFileOptions::default())
                .map(|()| std::io::Write::write_all(&mut zip, bytes).unwrap())
                .unwrap()
        });
        scratch.write(name, zip.finish().unwrap().into_inner());
    };
    package(
        "in/bomb.xlsx",
        &[
            ("xl/workbook.xml", b""),
            ("xl/sharedStrings.xml", &vec![b' '; 60_000_000]),
        ],
    );
    let repeated = r#"<table:table><table:table-row table:number-rows-repeated="9000"><table:table-cell table:number-columns-repeated="9000" office:value-type="float" office:value="1"/></table:table-row></table:table>"#;
    package(
        "in/repeats.ods",
        &[("mimetype", b""), ("content.xml", repeated.as_bytes())],
    );
    // Some libraries write a formula and leave its value to the first program that opens the file.
    let rows = vec![
        simulate::row!["student", "Q1", "Q2"],
        simulate::row!["KEY", "A", "B"],
        simulate::row!["s1", "A", 7.5],
    ];
    let mut original =
        zip::ZipArchive::new(std::io::Cursor::new(simulate::xlsx(&[("S", &rows)]))).unwrap();
    let parts: Vec<(String, String)> = (0..original.len())
        .map(|index| {
            original
                .by_index(index)
                .map(|part| {
                    (
                        part.name().unwrap().to_string(),
                        std::io::read_to_string(part)
                            .unwrap()
                            .replace("<v>7.5</v>", "<f>C2</f>"),
                    )
                })
                .unwrap()
        })
        .collect();
    package(
        "in/formula.xlsx",
        &parts
            .iter()
            .map(|(name, text)| (name.as_str(), text.as_bytes()))
            .collect::<Vec<_>>(),
    );
    scratch.itemwise("check in").expect(
        1,
        &[
            "unpacked bytes",
            "for an ods file",
            "cell C3",
            "formula with no stored value",
        ],
    );
}
