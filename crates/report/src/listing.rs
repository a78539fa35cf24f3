//! What `check` shows of a test: how its file was understood.

use exam::{Item, Kind, Options, Test, Usage};
use itertools::Itertools;
use results::Counts;
use wording::text::{decimal, grouped, nonzero, shortened, some_of};
use wording::{column, count, terminal as say};

use crate::table::Table;

fn options(item: &Item) -> String {
    match &item.options {
        _ if item.kind == exam::Kind::Marked => say::MARKED.into(),
        Options::Choice {
            count, inferred, ..
        } => format!("{count}{}", if *inferred { say::INFERRED } else { "" }),
        Options::ShortAnswer if item.kind == Kind::Number => say::NUMBER.into(),
        Options::ShortAnswer => say::TEXT.into(),
        Options::Unknown => say::NOT_KNOWN.into(),
    }
}

pub fn describe(test: &Test, counts: Counts) -> Vec<String> {
    let others = [
        (counts.blank, say::BLANK),
        (counts.absent, say::ABSENT),
        (counts.unscored, say::WITH_NO_KEY),
        (test.provenance.set_aside.len(), say::SET_ASIDE),
    ];
    let others = nonzero(others).map(|count| format!(", {count}")).join("");
    let tally = |values: Vec<String>| {
        values
            .into_iter()
            .sorted()
            .dedup_with_count()
            .map(|(count, value)| {
                if count == test.items().len() {
                    value
                } else {
                    say::value_for(&value, count::items(count))
                }
            })
            .join(", ")
    };
    let known_by = if test.responses().is_anonymous {
        say::ROW.into()
    } else {
        format!("\"{}\"", test.provenance.id_heading)
    };
    let mut lines = vec![say::students_line(
        grouped(counts.students),
        &known_by,
        &others,
    )];
    lines.extend(
        (test.paper().versions.len() > 1)
            .then(|| say::versions_line(some_of(test.paper().versions.iter().sorted(), 12))),
    );
    lines.extend(
        test.provenance
            .sources
            .iter()
            .filter(|source| source.kind != exam::SourceKind::Answers)
            .map(|source| say::with_line(&source.file)),
    );
    lines.push(say::items_line(
        grouped(counts.items),
        test.items().first().map_or("", |item| &item.id),
        test.items().last().map_or("", |item| &item.id),
    ));
    lines.push(say::options_line(tally(
        test.items().iter().map(options).collect(),
    )));
    for (usage, name) in [
        (Usage::Pretest, say::PRETEST_LINE),
        (Usage::Bonus, say::BONUS_LINE),
    ] {
        let items = test
            .items()
            .iter()
            .filter(|item| item.marking.usage == usage);
        let ids: Vec<&str> = items.map(|item| item.id.as_str()).collect();
        lines.extend((!ids.is_empty()).then(|| format!("{name}{}", some_of(ids, 12))));
    }
    let sections: Vec<String> = test
        .items()
        .iter()
        .filter_map(|item| item.section.clone())
        .collect();
    lines.extend((!sections.is_empty()).then(|| say::sections_line(tally(sections))));
    let judges = test
        .paper()
        .panel
        .as_ref()
        .map(|panel| &panel.judges)
        .filter(|judges| !judges.is_empty());
    lines.extend(judges.map(|judges| say::judges_line(some_of(judges, 20))));
    lines.push(say::points_line(tally(
        test.items()
            .iter()
            .map(|item| decimal(item.marking.points, 4))
            .collect(),
    )));
    lines.extend(keys(test));
    if !test.provenance.plan.rows.is_empty() {
        lines.push(String::new());
        lines.extend(crate::test::plan_table(&(&test.provenance.plan).into()).as_text());
    }
    lines
}

fn key(item: &Item) -> String {
    Some(item.marking_text(&item.marking))
        .filter(|key| !key.is_empty())
        .unwrap_or(say::BY_POINTS.into())
}

/// Short keys run on in lines, and others have a table.
fn keys(test: &Test) -> Vec<String> {
    let mut lines = Vec::new();
    if test
        .items()
        .iter()
        .all(|item| item.text.is_none() && key(item).chars().count() < 6)
    {
        lines.extend(test.items().chunks(20).enumerate().map(|(line, items)| {
            format!(
                "  {:8}  {}",
                if line == 0 { say::KEY } else { "" },
                items.iter().map(key).join(" ")
            )
        }));
    } else if test
        .items()
        .iter()
        .all(|item| item.marking.key == exam::Key::Unknown && item.options.labels().is_empty())
    {
        lines.push(say::NO_KEY_LINE.into());
    } else {
        let short = |text: &str, limit| shortened(text, limit).into_owned();
        let table = Table::of(test.items())
            .text(column::ITEM_LISTED, |item| &item.id)
            .text(column::KEY_LISTED, |item| short(&key(item), 30))
            .text(column::OPTIONS_LISTED, options)
            .text(column::TEXT_LISTED, |item| {
                item.text.as_deref().map(|text| short(text, 50))
            })
            .unless_empty();
        lines.extend(table.finish().as_text());
    }
    lines
}
