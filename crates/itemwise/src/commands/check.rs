//! `itemwise check`: how each file is understood. It writes nothing.

use analysis::{Analysis, Depth};
use exam::text::{counted, grouped, nonzero, shortened};
use exam::{Diagnostic, Item, Options, Severity};
use itertools::Itertools;
use report::table::Table;

use crate::discover::{Plan, Unit};
use crate::load::Inputs;
use crate::{Exit, Stop, args, console, pool};

#[derive(Default)]
struct Listing {
    lines: Vec<String>,
    tests: usize,
    errors: usize,
    warnings: usize,
}

impl Listing {
    fn add<'a>(&mut self, diagnostics: impl IntoIterator<Item = &'a Diagnostic>) {
        for diagnostic in diagnostics {
            self.errors += usize::from(diagnostic.severity() == Severity::Error);
            self.warnings += usize::from(diagnostic.severity() == Severity::Warning);
            self.lines.extend(console::in_full(diagnostic).lines().map(|line| format!("  {line}")));
        }
    }
}

pub fn check(args: &args::Check) -> Result<Exit, Stop> {
    let plan = Plan::new(&args.input, None)?;
    let threads = pool::cores();
    let mut all = Listing::default();
    all.add(&plan.problems);
    console::lines(&all.lines);
    for listing in pool::map(threads, &plan.units, |unit| examine(&plan, unit)) {
        console::lines(&listing.lines);
        (all.tests, all.errors, all.warnings) =
            (all.tests + listing.tests, all.errors + listing.errors, all.warnings + listing.warnings);
    }
    console::line(format!(
        "{} understood, with {} and {}.",
        counted(all.tests, "test"),
        counted(all.errors, "error"),
        counted(all.warnings, "warning")
    ));
    Ok(if all.errors > 0 { Exit::Incomplete } else { Exit::Done })
}

fn examine(plan: &Plan, unit: &Unit) -> Listing {
    let mut listing = Listing::default();
    let read = pool::guarded(&unit.id, || {
        let tests = Inputs::read(plan, unit)?.into_tests()?;
        listing.lines.extend(tests.is_empty().then(|| format!("{}: not a table, passed over", unit.id)));
        for loaded in tests {
            let title = loaded.sheet.map_or(unit.id.clone(), |sheet| format!("{}, sheet \"{sheet}\"", unit.id));
            match loaded.test {
                Ok(test) => {
                    let analysis = analysis::analyse(test, &loaded.settings.values.policy(), Depth::Marks);
                    listing.lines.push(format!("{title}: {}", analysis.test.layout));
                    listing.lines.extend(describe(&analysis));
                    listing.add(&analysis.results.diagnostics);
                    listing.tests += 1;
                }
                Err(refusal) => {
                    listing.lines.push(format!("{title}: not understood"));
                    listing.add(&refusal.problems);
                    // Not indented, so that it can be copied as it is.
                    listing.lines.extend(
                        refusal
                            .blank_key_table
                            .iter()
                            .flat_map(|table| ["  A key table to fill in:", ""].into_iter().chain(table.lines()))
                            .map(String::from),
                    );
                }
            }
        }
        Ok(())
    });
    if let Err(problem) = read {
        listing.lines.push(format!("{}: not understood", unit.id));
        listing.add([&problem]);
    }
    listing.lines.push(String::new());
    listing
}

fn options(item: &Item) -> String {
    match &item.options {
        _ if item.kind == exam::Kind::Marked => "marked".into(),
        Options::Choice { count, inferred, .. } => format!("{count}{}", if *inferred { " (inferred)" } else { "" }),
        Options::ShortAnswer => "text".into(),
        Options::Unknown => "not known".into(),
    }
}

fn describe(analysis: &Analysis) -> Vec<String> {
    let (test, counts) = (&analysis.test, analysis.results.counts);
    let others = [
        (counts.blank, "blank"),
        (counts.absent, "absent"),
        (counts.unscored, "with no key"),
        (test.set_aside.len(), "set aside"),
    ];
    let others = nonzero(others).map(|count| format!(", {count}")).join("");
    let key = |item: &Item| {
        Some(item.key_text(&item.marking.key)).filter(|key| !key.is_empty()).unwrap_or("by points".into())
    };
    let tally = |values: Vec<String>| {
        values
            .into_iter()
            .sorted()
            .dedup_with_count()
            .map(
                |(count, value)| {
                    if count == test.items.len() { value } else { format!("{value} for {}", counted(count, "item")) }
                },
            )
            .join(", ")
    };
    let known_by = if test.is_anonymous { "row".into() } else { format!("\"{}\"", test.id_heading) };
    let mut lines = vec![format!("  students  {} by {known_by}{others}", grouped(counts.students))];
    lines.extend(
        (test.versions.len() > 1)
            .then(|| format!("  versions  {}", exam::text::some_of(test.versions.iter().sorted(), 12))),
    );
    lines.extend(
        test.sources
            .iter()
            .filter(|source| source.kind != exam::SourceKind::Answers)
            .map(|source| format!("  with      {}", source.file)),
    );
    lines.push(format!(
        "  items     {}, from {} to {}",
        grouped(counts.items),
        test.items.first().map_or("", |item| &item.id),
        test.items.last().map_or("", |item| &item.id)
    ));
    lines.push(format!("  options   {}", tally(test.items.iter().map(options).collect())));
    lines.push(format!(
        "  points    {}",
        tally(test.items.iter().map(|item| exam::text::decimal(item.marking.points, 4)).collect())
    ));
    if test.items.iter().all(|item| item.text.is_none() && key(item).chars().count() < 6) {
        lines.extend(test.items.chunks(20).enumerate().map(|(line, items)| {
            format!("  {:8}  {}", if line == 0 { "key" } else { "" }, items.iter().map(key).join(" "))
        }));
    } else if test.items.iter().all(|item| item.marking.key == exam::Key::Unknown && item.options.labels().is_empty()) {
        lines.push("  key       none; the file gives each answer's points".into());
    } else {
        let short = |text: &str, limit| shortened(text, limit).into_owned();
        let table = Table::of(&test.items)
            .text("item", |item| &item.id)
            .text("key", |item| short(&key(item), 30))
            .text("options", options)
            .text("text", |item| item.text.as_deref().map(|text| short(text, 50)))
            .unless_empty();
        lines.extend(table.finish().as_text());
    }
    if !test.plan.rows.is_empty() {
        lines.push(String::new());
        lines.extend(report::test::plan_table(&test.plan).as_text());
    }
    lines
}
