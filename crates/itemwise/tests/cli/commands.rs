//! `init`, `check`, `ckm`, `explain`, settings, and the PDFs.

use crate::{QUIZ, Scratch, finish, fixture};

#[test]
fn what_init_makes_runs_as_it_is_in_every_format() {
    let scratch = Scratch::new();
    scratch.itemwise("init term").expect(0, &["example.xlsx"]);
    scratch.itemwise("init term").expect(2, &["exists already"]);
    scratch
        .itemwise("run term --strict")
        .expect(0, &["1 test analysed"]);
    assert!(
        scratch
            .text("reports/term/example.marks.csv")
            .starts_with("student,mark\n0011,10\n0012,8\n")
    );
    let pdf =
        String::from_utf8_lossy(&std::fs::read(scratch.path("reports/term/example.pdf")).unwrap())
            .into_owned();
    assert!(
        ["%PDF", "/StructTreeRoot", "/Outlines", "/Alt"]
            .iter()
            .all(|part| pdf.contains(part))
    );

    // Every line of the starter settings is one that works.
    let settings = scratch.text("term/itemwise.toml");
    let lines = settings
        .lines()
        .filter_map(|line| line.strip_prefix("# "))
        .filter(|line| {
            (line.contains(" = ") || line.starts_with('['))
                && !line.contains("logo")
                && !line.contains("roster")
        });
    scratch.write("term/itemwise.toml", lines.collect::<Vec<_>>().join("\n"));
    scratch
        .itemwise("check term")
        .expect(0, &["1 test understood, with 0 errors and 0 warnings"]);
}

#[test]
fn templates_can_be_replaced_and_see_no_files() {
    let scratch = Scratch::new();
    scratch.write("in/quiz.csv", QUIZ);
    scratch.write(
        "in/logo.svg",
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="4"/></svg>"#,
    );
    scratch.write(
        "in/itemwise.toml",
        "templates = \"style\"\nlogo = \"logo.svg\"\npaper = \"letter\"\n",
    );
    scratch.itemwise("init in/style --templates").expect(0, &[]);
    scratch
        .itemwise("run in --out out --formats pdf")
        .expect(0, &[]);
    assert!(String::from_utf8_lossy(&scratch.files("out")["quiz.pdf"]).contains("612 792"));
    scratch.write("in/style/main.typ", "#read(\"../quiz.csv\")");
    scratch
        .itemwise("run in --out out --formats pdf")
        .expect(1, &["main.typ, line 1"]);
}

#[test]
fn check_reads_every_fixture_layout_and_offers_a_missing_key() {
    let scratch = Scratch::new();
    let layouts = simulate::layouts::LAYOUTS.len() + 2;
    finish(&mut scratch.command("check", &[&fixture("layouts")])).expect(
        0,
        &[&format!(
            "{layouts} tests understood, with 0 errors and 0 warnings"
        )],
    );
    finish(&mut scratch.command("run --out out --formats json", &[&fixture("layouts")]))
        .expect(0, &[]);
    assert_eq!(
        scratch.text("out/fixed-width/quiz.marks.csv"),
        scratch.text("out/plain/quiz.marks.csv")
    );
    scratch.write("in/quiz.csv", QUIZ.replace("KEY,,A,B,C\n", ""));
    scratch.itemwise("check in").expect(
        1,
        &["\nitem,key,points,text,answers seen\nQ1,,,,\"A (2); B (1)\"\n"],
    );
    assert_eq!(scratch.files("in").len(), 1);
}

#[test]
fn ckm_gives_strashnys_figures() {
    let scratch = Scratch::new();
    scratch
        .itemwise("ckm --options 4 --correct 24 --incorrect 3 --omitted 3")
        .expect(
            0,
            &[
                "63.4%  53.9% to 72.9%",
                "80.8%  74.3% to 87.2%",
                "61.6%",
                "76.3%",
                "42.3%",
                "66.4%",
            ],
        );
    scratch
        .itemwise("ckm --table --options 4,text --omit-rate 10%")
        .expect(
            0,
            &["0.356", "−0.174", "−0.588", "68.6%", "cost of guessing"],
        );
    scratch
        .itemwise("ckm --options 1 --correct 3")
        .expect(2, &[]);
}

#[test]
fn the_nearest_settings_win_also_for_one_file() {
    let scratch = Scratch::new();
    ["a/quiz", "a/other", "b/quiz"]
        .into_iter()
        .for_each(|name| scratch.write(&format!("in/{name}.csv"), QUIZ));
    scratch.write(
        "in/itemwise.toml",
        "out_of = 30\n[tests.other]\nout_of = 6\n[tests.typo]\nout_of = 1\n",
    );
    scratch.write("in/b/itemwise.toml", "\u{feff}out_of = 90\n");
    scratch
        .run("")
        .expect(0, &["[tests.\"typo\"]", "names no test"]);
    assert_eq!(
        ["a/quiz", "a/other", "b/quiz"]
            .map(|name| scratch.json(&format!("out/{name}.json"))["students"][1]["mark"].as_f64()),
        [10.0, 2.0, 30.0].map(Some)
    );
    scratch
        .itemwise("explain in/a/other.csv Lind")
        .expect(0, &["D4", "Mark: 2 out of 6"]);
    scratch
        .itemwise("explain in/a/other.csv nobody")
        .expect(1, &["No such student"]);
}

#[test]
fn wrong_settings_stop_the_run_or_only_their_folder() {
    let scratch = Scratch::term();
    for (settings, says) in [
        ("optoins = 4", "Did you mean \"options\""),
        (
            "scoring = \"ckm\"\npass_mark = \"50%\"",
            "not a percentage mark",
        ),
        ("round_to = 0", "above 0"),
        ("roster = \"../x.csv\"", "outside the input"),
    ] {
        scratch.write("in/itemwise.toml", settings);
        scratch.run("").expect(2, &[says]);
        assert!(!scratch.path("out").exists());
    }
    std::fs::rename(
        scratch.path("in/itemwise.toml"),
        scratch.path("in/a/itemwise.toml"),
    )
    .unwrap();
    scratch.write("in/a/itemwise.toml", "attempt = \"bset\"");
    scratch
        .run("")
        .expect(1, &["Did you mean \"best\"", "2 tests analysed, 2 failed"]);
}
