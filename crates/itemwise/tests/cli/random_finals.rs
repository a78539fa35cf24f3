//! Simulated finals that mix every feature of `docs/boards.md`, marked a second time from that page
//! alone, in exact fractions.

use itertools::Itertools;
use rand::RngExt;
use simulate::{Random, random};

use crate::Scratch;

type Exact = num_rational::Ratio<i128>;

const SECTIONS: [&str; 3] = ["core", "cases", "written"];

fn exact(numerator: i128, denominator: i128) -> Exact {
    Exact::new(numerator, denominator)
}

fn shown(value: Exact) -> f64 {
    *value.numer() as f64 / *value.denom() as f64
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// The key is A.
    Choice,
    /// B earns half, too.
    PartCredit,
    /// The key is 9.81 +- 0.05.
    Number,
    Marked,
}

struct Item {
    kind: Kind,
    points: i128,
    usage: &'static str,
    section: usize,
    is_dropped: bool,
    /// Two judges' percentages.
    ratings: [i128; 2],
}

#[derive(Clone, Copy)]
struct Section {
    weight: Option<i128>,
    penalty: Exact,
    must_be_passed: bool,
}

struct Final {
    items: Vec<Item>,
    sections: [Section; 3],
    method: &'static str,
    is_scaled: bool,
    cells: Vec<Vec<String>>,
}

impl Final {
    fn new(random: &mut Random) -> Self {
        let item = |index: usize| {
            let kinds = [
                Kind::Choice,
                Kind::Choice,
                Kind::PartCredit,
                Kind::Number,
                Kind::Marked,
            ];
            // The first item of each section is an ordinary one, so that none is left empty.
            let is_ordinary = index < 3;
            Item {
                kind: kinds[random.random_range(0..if is_ordinary { 1 } else { 5 })],
                points: random.random_range(1..=4),
                usage: ["", "", "", "", "", "pretest", "bonus"]
                    [random.random_range(0..if is_ordinary { 1 } else { 7 })],
                section: index % 3,
                is_dropped: !is_ordinary && random.random_bool(0.1),
                ratings: [(); 2].map(|()| 5 * random.random_range(6..=16)),
            }
        };
        let items = (0..18).map(item).collect_vec();
        let is_weighted = random.random_bool(0.5);
        let sections = [(); 3].map(|()| Section {
            weight: is_weighted.then(|| random.random_range(1..=3)),
            penalty: exact(random.random_range(0..=2), 4),
            must_be_passed: random.random_bool(0.3),
        });
        let mut row = |student: usize| {
            let skill = random.random_range(0.3..0.95);
            let cell = |item: &Item| {
                let choices: &[&str] = match (item.kind, random.random_bool(skill)) {
                    _ if student % 5 == 4 && random.random_bool(0.2) => &["excused"],
                    (Kind::Marked, _) => {
                        return (f64::from(random.random_range(0..=2 * item.points as i32)) / 2.0)
                            .to_string();
                    }
                    (Kind::Number, true) => &["9.76", "9.86", "9,8", "981e-2"],
                    (Kind::Number, false) => &["9.759", "9.861", "ten", ""],
                    (_, true) => &["A"],
                    (_, false) => &["B", "C", "D", ""],
                };
                choices[random.random_range(0..choices.len())].to_owned()
            };
            items.iter().map(cell).collect_vec()
        };
        let cells = (0..25).map(&mut row).collect();
        let methods = ["fixed", "angoff", "ebel", "cohen", "chance", "hofstee"];
        Self {
            items,
            sections,
            cells,
            method: methods[random.random_range(0..6)],
            is_scaled: random.random_bool(0.7),
        }
    }

    fn write(&self, scratch: &Scratch, folder: &str) {
        let row = |label: &str, cell: &dyn Fn(usize, &Item) -> String| {
            let cells = self
                .items
                .iter()
                .enumerate()
                .map(|(index, item)| cell(index, item));
            format!("{label};{}\n", cells.format(";"))
        };
        let by_kind = |item: &Item, texts: [&str; 4]| texts[item.kind as usize].to_owned();
        let mut answers = row("student", &|index, _| format!("Q{}", index + 1))
            + &row("KEY", &|_, item| {
                by_kind(item, ["A", "A|B=0.5", "9.81 +- 0.05", ""])
            })
            + &row("OPTIONS", &|_, item| {
                by_kind(item, ["4", "4", "number", "marked"])
            })
            + &row("POINTS", &|_, item| item.points.to_string())
            + &row("USE", &|_, item| item.usage.into())
            + &row("SECTION", &|_, item| SECTIONS[item.section].into());
        for (student, cells) in self.cells.iter().enumerate() {
            answers += &format!("{};{}\n", 4100 + student, cells.join(";"));
        }
        let (mut panel, mut corrections) = (
            "item,category,One,Two\n".to_owned(),
            "item,key\n".to_owned(),
        );
        for (number, item) in (1..).zip(&self.items) {
            let [one, two] = item.ratings;
            panel += &format!(
                "Q{number},{},{one}%,{two}\n",
                if one > 50 { "easy" } else { "hard" }
            );
            corrections.extend(item.is_dropped.then(|| format!("Q{number},DROP\n")));
        }
        let figures = match self.method {
            "fixed" => r#", cut = "55%""#,
            "ebel" => r#", grid = { easy = "70%", hard = "35%" }"#,
            "chance" => r#", share = "55%""#,
            "hofstee" => r#", cut = ["30%", "60%"], fail = ["5%", "35%"]"#,
            _ => "",
        };
        let mut settings = format!(
            "pass_mark = {{ method = \"{}\"{figures} }}\nout_of = 10\nround_to = 0.1\n",
            self.method
        );
        settings.extend(self.is_scaled.then_some("pass_becomes = 5.5\nlowest = 1\n"));
        for (name, section) in SECTIONS.iter().zip(self.sections) {
            settings += &format!(
                "[sections.{name}]\nscoring = {{ wrong = -{} }}\n",
                shown(section.penalty)
            );
            settings.extend(section.weight.map(|weight| format!("weight = {weight}\n")));
            settings.extend(section.must_be_passed.then_some("pass_mark = \"40%\"\n"));
        }
        for (name, text) in [
            ("t.csv", answers),
            ("t.standard.csv", panel),
            ("t.corrections.csv", corrections),
            ("itemwise.toml", settings),
        ] {
            scratch.write(&format!("{folder}/{name}"), text);
        }
    }

    fn earned(&self, item: &Item, cell: &str) -> Exact {
        let share = match (item.kind, cell) {
            (Kind::Marked, _) => return exact((2.0 * cell.parse::<f64>().unwrap()) as i128, 2),
            (_, "") => exact(0, 1),
            (_, "A" | "9.76" | "9.86" | "9,8" | "981e-2") => exact(1, 1),
            (Kind::PartCredit, "B") => exact(1, 2),
            _ => -self.sections[item.section].penalty,
        };
        share * item.points
    }

    /// The share of each section's points and of the test's that these `earnings` come to. An item
    /// that was not given has none.
    fn shares(
        &self,
        earnings: impl Fn(usize, &Item) -> Option<Exact>,
        with_bonus: bool,
    ) -> ([Option<Exact>; 3], Exact) {
        let (mut earned, mut possible) = ([exact(0, 1); 3], [0; 3]);
        for (index, item) in self.items.iter().enumerate() {
            let counts =
                !item.is_dropped && (item.usage.is_empty() || item.usage == "bonus" && with_bonus);
            if let Some(points) = earnings(index, item).filter(|_| counts) {
                earned[item.section] += points;
                possible[item.section] += if item.usage.is_empty() {
                    item.points
                } else {
                    0
                };
            }
        }
        let shares = [0, 1, 2]
            .map(|section| (possible[section] > 0).then(|| earned[section] / possible[section]));
        let weighted = shares
            .iter()
            .zip(self.sections)
            .filter_map(|(&share, section)| share.zip(section.weight))
            .collect_vec();
        let of_test = if weighted.is_empty() {
            earned.iter().sum::<Exact>() / possible.iter().sum::<i128>()
        } else {
            weighted
                .iter()
                .map(|&(share, weight)| share * weight)
                .sum::<Exact>()
                / weighted.iter().map(|(_, weight)| weight).sum::<i128>()
        };
        (shares, of_test)
    }

    fn shares_of(&self, cells: &[String], with_bonus: bool) -> ([Option<Exact>; 3], Exact) {
        self.shares(
            |index, item| (cells[index] != "excused").then(|| self.earned(item, &cells[index])),
            with_bonus,
        )
    }

    /// As a share of the total.
    fn cut(&self) -> Exact {
        let of_all = |share: &dyn Fn(&Item) -> Exact| {
            self.shares(|_, item| Some(share(item) * item.points), false)
                .1
        };
        let chance = of_all(&|item| match item.kind {
            Kind::Number | Kind::Marked => exact(0, 1),
            _ => {
                ["A", "B", "C", "D"]
                    .iter()
                    .map(|guess| self.earned(item, guess))
                    .sum::<Exact>()
                    / (4 * item.points)
            }
        });
        let scores = self
            .cells
            .iter()
            .map(|cells| self.shares_of(cells, false).1)
            .sorted()
            .collect_vec();
        match self.method {
            "fixed" => exact(55, 100),
            "angoff" => of_all(&|item| exact(item.ratings[0] + item.ratings[1], 200)),
            "ebel" => of_all(&|item| exact(if item.ratings[0] > 50 { 70 } else { 35 }, 100)),
            // 5% of 25 students rounds to 1, who is the best.
            "cohen" => chance + exact(60, 100) * (scores[24] - chance),
            "chance" => chance + exact(55, 100) * (exact(1, 1) - chance),
            _ => {
                // The line falls from 35% to 5% as the cut rises from 30% to 60%. The best cut is a
                // score, a limit, or a place where the line meets a whole number of students.
                let allowed = |cut: Exact| exact(65, 100) - cut;
                let failing = |cut: Exact| {
                    exact(
                        scores.iter().filter(|&&score| score < cut).count() as i128,
                        25,
                    )
                };
                let meetings = (0..=25).map(|students| allowed(exact(students, 25)));
                let candidates = scores
                    .iter()
                    .copied()
                    .chain(meetings)
                    .chain([exact(60, 100)]);
                candidates
                    .filter(|&cut| cut <= exact(60, 100) && failing(cut) <= allowed(cut))
                    .fold(exact(30, 100), Exact::max)
            }
        }
    }

    /// Each student's mark, and whether it passes.
    fn results(&self) -> Vec<(f64, bool)> {
        let (cut, one) = (self.cut(), exact(1, 1));
        let result = |cells: &Vec<String>| {
            let (sections, share) = self.shares_of(cells, true);
            let (unrounded, pass_mark) = match self.is_scaled {
                false => (share * 10, cut * 10),
                true if share < cut => (
                    one + exact(9, 2) * share.max(exact(0, 1)) / cut,
                    exact(11, 2),
                ),
                true => (
                    exact(11, 2) + exact(9, 2) * (share - cut) / (one - cut),
                    exact(11, 2),
                ),
            };
            let rounded = |value: Exact| (value * 10 + exact(1, 2)).floor() / 10;
            let (mark, pass_mark) = (rounded(unrounded), pass_mark.min(rounded(pass_mark)));
            let is_failed = |(share, section): (Option<Exact>, Section)| {
                section.must_be_passed && share.is_some_and(|share| share < exact(2, 5))
            };
            (
                shown(mark),
                mark >= pass_mark && !sections.into_iter().zip(self.sections).any(is_failed),
            )
        };
        self.cells.iter().map(result).collect()
    }
}

#[test]
fn marks_and_passes_match_an_exact_calculation() {
    let (scratch, random) = (Scratch::new(), &mut random(17));
    let finals = (0..120).map(|_| Final::new(random)).collect_vec();
    for (number, exam) in finals.iter().enumerate() {
        exam.write(&scratch, &format!("in/{number}"));
    }
    scratch
        .itemwise("run in --out out --formats json")
        .expect(0, &["120 tests analysed"]);
    for (number, exam) in finals.iter().enumerate() {
        let json = scratch.json(&format!("out/{number}/t.json"));
        let students = json["students"].as_array().unwrap().iter();
        let found = students.map(|student| {
            (
                student["mark"].as_f64().unwrap_or(f64::NAN),
                student["passed"] == true,
            )
        });
        assert_eq!(
            found.collect_vec(),
            exam.results(),
            "final {number}, by {}",
            exam.method
        );
    }
}
