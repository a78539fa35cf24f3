//! What `check` shows of a test: how its file was understood.

use exam::{Item, Options, Test};
use itertools::Itertools;
use results::Counts;
use wording::column;
use wording::text::{counted, grouped, nonzero, shortened};

use crate::table::Table;

fn options(item: &Item) -> String {
    match &item.options {
        _ if item.kind == exam::Kind::Marked => "marked".into(),
        Options::Choice { count, inferred, .. } => format!("{count}{}", if *inferred { " (inferred)" } else { "" }),
        Options::ShortAnswer => "text".into(),
        Options::Unknown => "not known".into(),
    }
}

pub fn describe(test: &Test, counts: Counts) -> Vec<String> {
    let others = [
        (counts.blank, "blank"),
        (counts.absent, "absent"),
        (counts.unscored, "with no key"),
        (test.provenance.set_aside.len(), "set aside"),
    ];
    let others = nonzero(others).map(|count| format!(", {count}")).join("");
    let tally =
        |values: Vec<String>| {
            values
                .into_iter()
                .sorted()
                .dedup_with_count()
                .map(|(count, value)| {
                    if count == test.items().len() { value } else { format!("{value} for {}", counted(count, "item")) }
                })
                .join(", ")
        };
    let known_by =
        if test.responses().is_anonymous { "row".into() } else { format!("\"{}\"", test.provenance.id_heading) };
    let mut lines = vec![format!("  students  {} by {known_by}{others}", grouped(counts.students))];
    lines.extend(
        (test.paper().versions.len() > 1)
            .then(|| format!("  versions  {}", wording::text::some_of(test.paper().versions.iter().sorted(), 12))),
    );
    lines.extend(
        test.provenance
            .sources
            .iter()
            .filter(|source| source.kind != exam::SourceKind::Answers)
            .map(|source| format!("  with      {}", source.file)),
    );
    lines.push(format!(
        "  items     {}, from {} to {}",
        grouped(counts.items),
        test.items().first().map_or("", |item| &item.id),
        test.items().last().map_or("", |item| &item.id)
    ));
    lines.push(format!("  options   {}", tally(test.items().iter().map(options).collect())));
    lines.push(format!(
        "  points    {}",
        tally(test.items().iter().map(|item| wording::text::decimal(item.marking.points, 4)).collect())
    ));
    lines.extend(keys(test));
    if !test.provenance.plan.rows.is_empty() {
        lines.push(String::new());
        lines.extend(crate::test::plan_table(&(&test.provenance.plan).into()).as_text());
    }
    lines
}

fn key(item: &Item) -> String {
    Some(item.key_text(&item.marking.key)).filter(|key| !key.is_empty()).unwrap_or("by points".into())
}

/// Short keys run on in lines, and others have a table.
fn keys(test: &Test) -> Vec<String> {
    let mut lines = Vec::new();
    if test.items().iter().all(|item| item.text.is_none() && key(item).chars().count() < 6) {
        lines.extend(test.items().chunks(20).enumerate().map(|(line, items)| {
            format!("  {:8}  {}", if line == 0 { "key" } else { "" }, items.iter().map(key).join(" "))
        }));
    } else if test.items().iter().all(|item| item.marking.key == exam::Key::Unknown && item.options.labels().is_empty())
    {
        lines.push("  key       none; the file gives each answer's points".into());
    } else {
        let short = |text: &str, limit| shortened(text, limit).into_owned();
        let table = Table::of(test.items())
            .text(column::ITEM_LISTED, |item| &item.id)
            .text(column::KEY_LISTED, |item| short(&key(item), 30))
            .text(column::OPTIONS_LISTED, options)
            .text(column::TEXT_LISTED, |item| item.text.as_deref().map(|text| short(text, 50)))
            .unless_empty();
        lines.extend(table.finish().as_text());
    }
    lines
}
