//! What `itemwise check` prints.

use itemwise::{Check, CheckedFile, Diagnostic, Severity};
use wording::{count, terminal as say};

use crate::console;
use crate::status::Status;

pub fn print(check: &Check) -> Status {
    print_problems(&check.problems);
    check.files.iter().for_each(print_file);
    let tests = || check.files.iter().flat_map(|file| &file.tests);
    let count = |severity: Severity| {
        let all = tests()
            .flat_map(|test| &test.diagnostics)
            .chain(&check.problems);
        all.filter(|problem| problem.severity() == severity).count()
    };
    let understood = count::tests(tests().filter(|test| test.layout.is_some()).count());
    let (errors, warnings) = (
        count::errors(count(Severity::Error)),
        count::warnings(count(Severity::Warning)),
    );
    console::line(say::understood(&understood, &errors, &warnings));
    if count(Severity::Error) > 0 {
        Status::Incomplete
    } else {
        Status::Done
    }
}

fn print_file(file: &CheckedFile) {
    if file.tests.is_empty() {
        console::line(say::not_a_table(&file.name));
    }
    for test in &file.tests {
        let title = test
            .sheet
            .as_ref()
            .map_or(file.name.clone(), |sheet| say::sheet_of(&file.name, sheet));
        console::line(format!(
            "{title}: {}",
            test.layout.unwrap_or(say::NOT_UNDERSTOOD)
        ));
        console::lines(&test.description);
        print_problems(&test.diagnostics);
        if let Some(table) = &test.blank_key_table {
            // It is not indented, so that it can be copied as it is.
            console::lines(
                [say::KEY_TABLE_TO_FILL_IN, ""]
                    .into_iter()
                    .chain(table.lines()),
            );
        }
    }
    console::line("");
}

fn print_problems(problems: &[Diagnostic]) {
    for problem in problems {
        console::lines(
            console::in_full(problem)
                .lines()
                .map(|line| format!("  {line}")),
        );
    }
}
