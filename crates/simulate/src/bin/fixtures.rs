//! Writes the simulated inputs under `fixtures/`.

use std::path::Path;

use itemwise_simulate::finals::mixed_final;
use itemwise_simulate::layouts::LAYOUTS;
use itemwise_simulate::{
    Class, abilities, bank, csv, formatted_workbook, letter, random, row, save, xlsx,
};

fn main() {
    let root = Path::new("fixtures");
    term(&root.join("term"));
    for (name, bytes) in mixed_final(&mut random(6)) {
        save(root.join("term/medicine").join(name), bytes);
    }
    let class = Class::seeded(3, 16, 6);
    for (layout, files) in LAYOUTS {
        files(&class)
            .into_iter()
            .for_each(|(name, bytes)| save(root.join("layouts").join(layout).join(name), bytes));
    }
    save(root.join("formats/shown.xlsx"), formatted_workbook());
    save(root.join("bank.csv"), csv(&bank(&mut random(4), 60)));
    save(
        root.join("roster.csv"),
        csv(&[row!["student", "name", "email"]]
            .into_iter()
            .chain((1..=12).map(|number| {
                row![
                    format!("{number:04}"),
                    format!("Simulated {number}"),
                    format!("s{number}@example.org")
                ]
            }))
            .collect()),
    );

    // What R's reference values are computed from.
    let mut cohort = Class::seeded(5, 2000, 10).plain();
    cohort.iter_mut().enumerate().for_each(|(index, row)| {
        row.insert(
            1,
            ["group", ""]
                .get(index)
                .unwrap_or(if index % 3 == 0 { &"F" } else { &"M" })
                .to_string(),
        )
    });
    save(root.join("reference/cohort/test.csv"), csv(&cohort));
}

fn term(root: &Path) {
    let random = &mut random(2);
    // Adair and Jaeger's design: 63 students, and 8 elimination tests of 20 four-option items.
    let students = abilities(random, 63);
    for (number, hardness) in (1..).zip([-0.6, 0.0, -0.7, 0.1, 0.6, -1.1, -0.3, -1.0]) {
        let rows = Class::new(random, &students, 20, hardness).with_marks(random);
        save(
            root.join(format!("maths/topic-{number}.xlsx")),
            xlsx(&[("Answers", &rows)]),
        );
    }

    let students = abilities(random, 240);
    for (name, items) in [("midterm", 24), ("final", 30)] {
        let class = Class::new(random, &students, items, -0.1);
        let mut rows = class.plain();
        if name == "midterm" {
            // The planted wrong key.
            rows[1][7] = letter((class.keys[6] + 1) % 4);
            rows[40][1..].fill(String::new());
        }
        rows.insert(2, row!["TOPIC"; class.items().map(|item| ["Cells", "Genetics", "Ecology"][3 * item / items])]);
        rows.iter_mut().enumerate().for_each(|(index, row)| {
            row.insert(
                1,
                ["campus", "", ""]
                    .get(index)
                    .unwrap_or(if index % 5 < 2 { &"North" } else { &"South" })
                    .to_string(),
            )
        });
        save(root.join(format!("biology/{name}.csv")), csv(&rows));
    }
    save(
        root.join("itemwise.toml"),
        "department = \"Simulated data\"\noptions = 4\n",
    );
    save(
        root.join("biology/itemwise.toml"),
        "pass_mark = \"50%\"\ngroups = [\"campus\"]\n\n[course_mark]\nround_to = 1\npass_mark = \
         \"50%\"\n\n[tests.final]\nweight = 2\n",
    );
}
