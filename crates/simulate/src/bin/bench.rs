//! Makes the benchmark inputs under `target/bench`, and times `target/release/itemwise` on them.
//! Arguments choose groups of lines: term, class, cohort, national, million, scaling.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use itemwise_simulate::layouts::LAYOUTS;
use itemwise_simulate::{Class, abilities, bank, csv, id, random, row, save, xlsx};
use rand::RngExt;

const ROOT: &str = "target/bench";

#[derive(Clone, Copy)]
struct Timing {
    seconds: f64,
    /// Read from /proc while it runs, so 0 on other systems.
    megabytes: u64,
}

fn time(args: &[&str]) -> Timing {
    let program = std::path::absolute(format!(
        "target/release/itemwise{}",
        std::env::consts::EXE_SUFFIX
    ))
    .expect("there is a current folder");
    let started = Instant::now();
    let mut child = Command::new(program)
        .args(args)
        .current_dir(ROOT)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .expect("build itemwise with --release first");
    let mut kilobytes = 0;
    while child.try_wait().expect("the child is ours").is_none() {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        kilobytes = status
            .lines()
            .find_map(|line| {
                line.strip_prefix("VmHWM:")?
                    .trim_end_matches("kB")
                    .trim()
                    .parse()
                    .ok()
            })
            .unwrap_or(kilobytes);
        std::thread::sleep((started.elapsed() / 100).min(Duration::from_millis(20)));
    }
    assert!(
        child.wait().expect("the child is ours").success(),
        "itemwise {args:?} failed"
    );
    Timing {
        seconds: started.elapsed().as_secs_f64(),
        megabytes: kilobytes / 1000,
    }
}

/// The median of up to three runs, each with no `out` folder to start from.
fn fresh(args: &[&str]) -> Timing {
    let mut runs: Vec<Timing> = Vec::new();
    while runs.len() < 3 && runs.first().is_none_or(|first| first.seconds < 5.0) {
        drop(std::fs::remove_dir_all(Path::new(ROOT).join("out")));
        runs.push(time(args));
    }
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    runs[runs.len() / 2]
}

fn run(input: &str, formats: &str) -> Timing {
    fresh(&["run", input, "--out", "out", "--formats", formats])
}

fn print(work: &str, timing: Timing, against: Option<Timing>) {
    let ratio = against.map_or(String::new(), |other| {
        format!("{:8.3} x", timing.seconds / other.seconds)
    });
    println!(
        "{work:52} {:8.3} s {:5} MB {ratio}",
        timing.seconds, timing.megabytes
    );
}

/// Calls `make` unless the input is there already.
fn input(name: &str, make: impl FnOnce(&Path)) -> PathBuf {
    let (folder, partial) = (Path::new(ROOT).join(name), Path::new(ROOT).join("partial"));
    if !folder.exists() {
        drop(std::fs::remove_dir_all(&partial));
        make(&partial);
        std::fs::rename(partial, &folder).expect("the benchmark's folder is writable");
    }
    folder
}

fn term(name: &str, courses: usize) -> PathBuf {
    input(name, |folder| {
        for course in 0..courses {
            // A longer term repeats the first 25 courses' sizes, so that the two compare.
            let (shape, random) = (
                &mut random(course as u64 % 25),
                &mut random(1000 + course as u64),
            );
            let (students, items) = (
                abilities(random, (40.0 * 10f64.powf(shape.random())) as usize),
                [20, 30, 40, 60][shape.random_range(0..4)],
            );
            (1..=8).for_each(|test| {
                save(
                    folder.join(format!("course-{course}/test-{test}.xlsx")),
                    xlsx(&[("Sheet1", &Class::new(random, &students, items, 0.0).plain())]),
                )
            });
        }
    })
}

fn one_test(name: &str, students: usize, items: usize, as_workbook: bool) -> PathBuf {
    input(name, |folder| {
        let class = Class::seeded(1, students, items);
        if as_workbook {
            return save(
                folder.join("test.xlsx"),
                xlsx(&[("Sheet1", &class.plain())]),
            );
        }
        let lines = class.students().map(|student| {
            (row![id(student); class.items().map(|item| class.letter(student, item))]).join(",")
                + "\n"
        });
        save(
            folder.join("test.csv"),
            [
                csv(&vec![
                    row!["student"; (1..=items).map(|number| format!("Q{number}"))],
                ]),
                csv(&vec![
                    row!["KEY"; class.keys.iter().copied().map(itemwise_simulate::letter)],
                ]),
                lines.collect::<String>().into(),
            ]
            .concat(),
        );
    })
}

fn stream_cells(path: &Path) -> Timing {
    let started = Instant::now();
    let mut workbook: calamine::Xlsx<_> =
        calamine::open_workbook(path).expect("the input was just made");
    let mut cells = workbook
        .worksheet_cells_reader("Sheet1")
        .expect("the input was just made");
    while cells
        .next_cell()
        .expect("the input was just made")
        .is_some()
    {}
    Timing {
        seconds: started.elapsed().as_secs_f64(),
        megabytes: 0,
    }
}

fn scaling() {
    let tenfold = |work: &str, measure: &dyn Fn(usize) -> Timing| {
        let (usual, large) = (measure(1), measure(10));
        print(&format!("{work}, ten times the usual"), large, Some(usual));
    };
    tenfold("term, xlsx and json", &|times| {
        run(
            &term(&format!("term-{times}"), 25 * times)
                .file_name()
                .unwrap_or_default()
                .to_string_lossy(),
            "xlsx,json",
        )
    });
    for (layout, files) in LAYOUTS {
        tenfold(&format!("check {layout}"), &|times| {
            let name = format!("{layout}-{times}");
            input(&name, |folder| {
                files(&Class::seeded(1, 300 * times, 40))
                    .into_iter()
                    .for_each(|(file, bytes)| save(folder.join(file), bytes))
            });
            fresh(&["check", &name])
        });
    }
    tenfold("feedback for 100 students", &|times| {
        one_test(&format!("feedback-{times}"), 100 * times, 30, false);
        fresh(&[
            "run",
            &format!("feedback-{times}"),
            "--out",
            "out",
            "--formats",
            "json",
            "--feedback",
        ])
    });
    let teaching = |times: usize| {
        input(&format!("teaching-{times}"), |folder| {
            save(
                folder.join("bank.csv"),
                csv(&bank(&mut random(1), 300 * times)),
            );
            save(
                folder.join("roster.csv"),
                csv(&[row!["student", "name"]]
                    .into_iter()
                    .chain((0..100 * times).map(|student| row![id(student), "Simulated"]))
                    .collect()),
            );
            for test in 0..20 * times {
                let mut rows = Class::seeded(test as u64, 60, 30).plain();
                rows[0] = row!["student"; (0..30).map(|item| format!("M{}", 101 + (test * 15 + item) % (300 * times)))];
                save(folder.join(format!("past/{test}/test.csv")), csv(&rows));
            }
        });
        ["bank.csv", "roster.csv", "past", "reports"].map(|name| format!("teaching-{times}/{name}"))
    };
    tenfold("assemble for 100 students", &|times| {
        fresh(&[
            "assemble",
            &teaching(times)[0],
            "--name",
            "quiz",
            "--out",
            "out",
            "--count",
            "30",
            "--versions",
            &(3 * times).to_string(),
            "--roster",
            &teaching(times)[1],
        ])
    });
    tenfold("bank over 20 tests", &|times| {
        let [bank, _, past, reports] = teaching(times);
        time(&["run", &past, "--out", &reports, "--formats", "json"]);
        fresh(&["bank", &bank, &reports, "--out", "out"])
    });
}

fn main() {
    let chosen: Vec<String> = std::env::args().skip(1).collect();
    let wants = |group: &str| chosen.is_empty() || chosen.iter().any(|name| name == group);
    const ALL: &str = "pdf,xlsx,json";
    if wants("term") {
        let changed = term("term-1", 25).join("course-0/test-1.xlsx");
        print(
            "term (200 tests), xlsx and json",
            run("term-1", "xlsx,json"),
            None,
        );
        let (first, again) = (run("term-1", ALL), || {
            time(&["run", "term-1", "--out", "out"])
        });
        print("term, all formats", first, None);
        print("term again, nothing changed", again(), Some(first));
        let original = std::fs::read(&changed).expect("the input was just made");
        save(
            &changed,
            std::fs::read(changed.with_file_name("test-2.xlsx")).expect("the input was just made"),
        );
        print("term again, one file changed", again(), Some(first));
        save(&changed, original);
    }
    for (name, students, items, as_workbook) in
        [("class", 63, 20, true), ("cohort", 5000, 60, false)]
            .into_iter()
            .filter(|(name, ..)| wants(name))
    {
        one_test(name, students, items, as_workbook);
        print(
            &format!("{name} ({students} x {items}), all formats"),
            run(name, ALL),
            None,
        );
    }
    if wants("national") || wants("million") {
        let streaming = stream_cells(&one_test("national", 100_000, 100, true).join("test.xlsx"));
        let national = run("national", ALL);
        print(
            "national (100,000 x 100), only streaming its cells",
            streaming,
            None,
        );
        print("national, all formats", national, Some(streaming));
        if wants("million") {
            one_test("million", 1_000_000, 100, false);
            print(
                "million (1,000,000 x 100), all formats",
                run("million", ALL),
                Some(national),
            );
        }
    }
    if wants("scaling") {
        scaling();
    }
}
