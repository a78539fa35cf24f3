//! Reruns: what is redone, what is said, and what survives a kill.

use std::process::Stdio;

use rand::RngExt;

use crate::{QUIZ, Scratch, finish};

/// The outputs that `change` and a rerun write again. Each is first given a tell-tale time.
fn redone(scratch: &Scratch, flags: &str, change: impl FnOnce()) -> Vec<String> {
    let outputs = || {
        scratch
            .files("out")
            .into_keys()
            .filter(|name| !name.starts_with('.'))
    };
    let file = |name: &str| {
        std::fs::File::options()
            .write(true)
            .open(scratch.path(&format!("out/{name}")))
            .unwrap()
    };
    outputs().for_each(|name| file(&name).set_modified(std::time::UNIX_EPOCH).unwrap());
    change();
    scratch.run(flags).expect(0, &[]);
    outputs()
        .filter(|name| {
            name.ends_with(".json")
                && file(name).metadata().unwrap().modified().unwrap() != std::time::UNIX_EPOCH
        })
        .collect()
}

#[test]
fn only_what_changed_is_redone() {
    let scratch = Scratch::term();
    scratch.run("").expect(0, &["4 tests analysed"]);
    assert!(
        redone(&scratch, "", || scratch
            .write("in/a/one.csv", scratch.text("in/a/one.csv")))
        .is_empty()
    );
    assert_eq!(
        redone(&scratch, "", || scratch
            .write("in/a/one.key.csv", "item,key\nQ1,ALL\n")),
        ["_overview.json", "a/_course.json", "a/one.json"]
    );
    assert_eq!(
        redone(&scratch, "", || scratch
            .write("in/b/itemwise.toml", "[tests.two]\noptions = 5\n")),
        ["_overview.json", "b/_course.json", "b/two.json"]
    );
    assert_eq!(
        redone(&scratch, "", || std::fs::remove_file(
            scratch.path("out/b/one.json")
        )
        .unwrap()),
        ["b/one.json"]
    );
    assert_eq!(redone(&scratch, "--force", || ()).len(), 7);
}

#[test]
fn the_bytes_do_not_depend_on_the_number_of_jobs() {
    let scratch = Scratch::new();
    scratch.write("in/small.csv", QUIZ);
    scratch.write(
        "in/large/test.csv",
        simulate::csv(&simulate::Class::seeded(1, 3000, 6).plain()),
    );
    for jobs in [1, 5] {
        scratch
            .itemwise(&format!("run in --out {jobs} --jobs {jobs}"))
            .expect(0, &[]);
    }
    assert!(scratch.files("1") == scratch.files("5"));
}

/// `KILLS` sets a longer run, and `KILL_FORMATS` its formats.
#[test]
fn a_rerun_after_a_kill_ends_with_the_same_bytes() {
    let (scratch, random) = (Scratch::term(), &mut simulate::random(1));
    let line = format!(
        "run in --out out --formats {}",
        std::env::var("KILL_FORMATS").unwrap_or("xlsx,json".into())
    );
    let rewind = |has_earlier_run: bool| {
        drop(std::fs::remove_dir_all(scratch.path("out")));
        drop(std::fs::remove_file(scratch.path("in/a/one.key.csv")));
        if has_earlier_run {
            scratch.itemwise(&line).expect(0, &[]);
        }
        scratch.write("in/a/one.key.csv", "item,key\nQ1,ALL\n");
        scratch.files("out")
    };
    let clean = [false, true].map(|has_earlier_run| {
        rewind(has_earlier_run);
        let started = std::time::Instant::now();
        scratch.itemwise(&line).expect(0, &[]);
        (started.elapsed(), scratch.files("out"))
    });
    for kill in 0..std::env::var("KILLS").map_or(16, |kills| kills.parse().unwrap()) {
        let (before, (duration, expected)) = (rewind(kill % 2 == 1), &clean[kill % 2]);
        let mut child = scratch
            .command(&line, &[])
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        std::thread::sleep(duration.mul_f64(random.random()));
        child.kill().and_then(|()| child.wait()).unwrap();
        for (name, bytes) in scratch
            .files("out")
            .iter()
            .filter(|(name, _)| !name.starts_with('.'))
        {
            assert!(
                expected.get(name) == Some(bytes) || before.get(name) == Some(bytes),
                "kill {kill} damaged {name}"
            );
        }
        scratch.itemwise(&line).expect(0, &[]);
        let after = scratch.files("out");
        assert!(
            after == *expected,
            "kill {kill}: {:?}",
            after
                .iter()
                .filter(|(name, bytes)| expected.get(*name) != Some(bytes))
                .map(|(name, _)| name)
                .collect::<Vec<_>>()
        );
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_damages_nothing_and_is_finished_next_time() {
    let scratch = Scratch::term();
    scratch.run("").expect(0, &[]);
    let before = scratch.files("out");
    scratch.write("in/a/one.key.csv", "item,key\nQ1,ALL\n");
    // A limit on the size of files fails writes part of the way through, as a full disk does.
    let script = format!(
        "trap '' XFSZ; ulimit -f 12; exec {} run in --out out --formats xlsx,json",
        env!("CARGO_BIN_EXE_itemwise")
    );
    finish(
        std::process::Command::new("sh")
            .args(["-c", &script])
            .env("SOURCE_DATE_EPOCH", "1700000000")
            .current_dir(scratch.path("")),
    )
    .expect(1, &["could not be written", "changed since the last run"]);
    // The marks are small enough to be written, and the old reports no longer match them.
    let after = scratch.files("out");

    assert!(
        after["a/one.marks.csv"] != before["a/one.marks.csv"] && !after.contains_key("a/one.xlsx")
    );
    assert!(after["a/_superseded/2023-11-14/one.superseded.xlsx"] == before["a/one.xlsx"]);
    scratch.run("").expect(0, &["1 test analysed"]);
    assert!(scratch.path("out/a/one.xlsx").exists());
    assert!(
        scratch
            .files("out")
            .keys()
            .all(|name| !name.contains("kept"))
    );
}

#[test]
fn a_second_run_on_one_folder_exits_with_75() {
    let scratch = Scratch::term();
    scratch.run("").expect(0, &[]);
    let lock = std::fs::File::open(scratch.path("out/.itemwise/lock")).unwrap();
    lock.lock().unwrap();
    scratch.run("").expect(75, &["Another run"]);
}

#[test]
fn a_mark_never_changes_silently() {
    let scratch = Scratch::new();
    scratch.write("in/quiz.csv", QUIZ);
    scratch.write("in/itemwise.toml", "pass_mark = 2\n");
    assert_eq!(scratch.run("--quiet").expect(0, &[]).text, "");
    scratch.write("in/quiz.key.csv", "item,key\nQ2,B|C\n");
    scratch
        .run("--quiet")
        .expect(0, &["2 marks changed", "2 pass decisions"]);
    assert_eq!(
        scratch.text("out/quiz.changes-2023-11-14-1.csv"),
        "\u{feff}student,old,new,change of pass,cause,old out of,new out of\ns2,1,2,fail to \
         pass,added key table,3,3\ns3,1,2,fail to pass,added key table,3,3\n"
    );
    scratch.write("in/quiz.csv", QUIZ.replace("s3,Ruiz,B,C,C\n", ""));
    scratch.run("--quiet").expect(0, &["1 mark changed"]);
    assert!(
        scratch
            .text("out/quiz.changes-2023-11-14-2.csv")
            .ends_with("s3,2,,pass to none,changed answers,3,\n")
    );
    assert_eq!(scratch.run("--quiet --force").expect(0, &[]).text, "");
}

#[test]
fn a_withheld_mark_needs_a_person_and_fails_a_strict_run() {
    let scratch = Scratch::new();
    scratch.write("in/quiz.csv", QUIZ.replace("s3", "s2"));
    scratch.run("--quiet").expect(0, &["share one ID"]);
    scratch.run("--quiet").expect(0, &["2 marks withheld"]);
    scratch.run("--strict").expect(1, &["share one ID"]);
}

#[test]
fn logs_have_a_span_for_each_file_and_stage_and_no_student() {
    let scratch = Scratch::new();
    scratch.write("in/quiz.csv", QUIZ.replace("s2", "s1"));
    let logs = finish(
        scratch
            .command(
                "run in --out out --formats json --quiet --log-format json",
                &[],
            )
            .env("RUST_LOG", "trace"),
    )
    .expect(
        0,
        &[
            "\"path\":\"quiz.csv",
            "\"name\":\"analyse\"",
            "share one ID",
        ],
    )
    .text;
    // Standard output, which comes first, lists the test as needing attention.
    let logs = &logs[logs.find('{').unwrap()..];
    assert!(
        logs.lines()
            .all(|line| serde_json::from_str::<serde_json::Value>(line).is_ok())
            && !["Okoro", "s1"].iter().any(|name| logs.contains(name))
    );
    scratch.run("-v --quiet").expect(0, &["quiz.csv", "redone"]);
}

#[test]
fn a_changed_course_mark_names_only_what_caused_it() {
    let scratch = Scratch::term();
    scratch.write("in/a/itemwise.toml", "[course_mark]\n");
    scratch.write("in/a/settings.csv", scratch.text("in/b/one.csv"));
    scratch.run("").expect(0, &[]);
    scratch.write("in/a/settings.key.csv", "item,key\nQ1,ALL\n");
    scratch
        .run("")
        .expect(0, &["Cause: changed test settings."]);
    scratch.write(
        "in/a/itemwise.toml",
        "[course_mark]\n[tests.one]\nweight = 2\n",
    );
    scratch.run("").expect(0, &["Cause: changed settings."]);
    scratch.write(
        "in/a/itemwise.toml",
        "[course_mark]\n[tests.settings]\nweight = 2\n",
    );
    scratch.run("").expect(0, &["Cause: changed settings."]);
    std::fs::remove_file(scratch.path("in/a/two.csv")).unwrap();
    scratch.run("").expect(0, &["Cause: removed test two."]);
}
