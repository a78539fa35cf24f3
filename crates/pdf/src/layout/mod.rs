//! A document as the data that the templates lay out. A department may have its own copy of the
//! templates, so the shape of this data must stay as it is.

mod chart;
mod page;
mod table;
mod words;

use report::chart::Form;
use report::document::{Block, Callout, Card, Document, KeyFigure};
use report::text::RichText;
use serde_json::{Value, json};
use wording::text::shortened;

use chart::{Drawing, usual_height};
use page::{HALF_WIDTH, WIDTH};
use table::PrintedTable;
pub use words::Words;
use words::plain;

const PANELS_ACROSS: usize = 7;

pub(crate) fn lay_out(document: &Document) -> Value {
    let parts = [&document.kicker, &document.title].map(plain);
    let footer: Vec<_> = parts
        .iter()
        .filter(|part| !part.is_empty())
        .map(|part| shortened(part, 50))
        .collect();
    json!({
        "kicker": text(&document.kicker),
        "title": text(&document.title),
        "subtitle": text(&document.subtitle),
        "footer": Words::new(&footer.join("  ·  ")),
        "blocks": blocks(&document.blocks, WIDTH),
    })
}

fn text(text: &RichText) -> Words {
    text.into()
}

fn blocks(blocks: &[Block], width: f64) -> Vec<Value> {
    let with_kind = |block: &Block| {
        let (kind, mut data) = lay_out_block(block, width);
        data["kind"] = kind.into();
        data
    };
    blocks.iter().map(with_kind).collect()
}

/// The name of a block's kind, and its data.
fn lay_out_block(block: &Block, width: f64) -> (&'static str, Value) {
    match block {
        Block::Heading { text: words } => ("heading", json!({ "text": text(words) })),
        Block::Subheading { text: words } => ("subheading", json!({ "text": text(words) })),
        Block::Paragraph { text: words, leads } => {
            ("paragraph", json!({ "text": text(words), "leads": leads }))
        }
        Block::Note { text: words } => ("note", json!({ "text": text(words) })),
        Block::Figures { figures } => ("figures", json!({ "figures": each(figures, key_figure) })),
        Block::Facts { facts } => {
            let rows = each(facts, |fact| [text(&fact.label), text(&fact.text)]);
            ("facts", json!({ "rows": rows }))
        }
        Block::Callout(found) => ("callout", callout(found, width)),
        Block::Table(table) => ("table", json!(PrintedTable::new(table, width))),
        Block::Chart(chart) => (
            "chart",
            json!(Drawing::new(chart, width, usual_height(chart.form))),
        ),
        Block::Beside { columns } => {
            let columns = each(columns, |column| blocks(column, HALF_WIDTH));
            ("beside", json!({ "columns": columns }))
        }
        Block::Cards { wordy, cards } => {
            let (across, cards) = (
                if *wordy { 1 } else { 2 },
                each(cards, |one| card(one, *wordy)),
            );
            ("cards", json!({ "across": across, "cards": cards }))
        }
        Block::Panels { charts } => {
            let charts = each(charts, |chart| {
                Drawing::new(
                    chart,
                    width / PANELS_ACROSS as f64,
                    usual_height(chart.form),
                )
            });
            (
                "panels",
                json!({ "across": PANELS_ACROSS, "charts": charts }),
            )
        }
        Block::Question {
            number,
            text: stem,
            options,
            points,
        } => {
            let data = json!({
                "number": text(number),
                "text": text(stem),
                "options": each(options, |option| (option.letter, text(&option.text))),
                "points": text(points),
            });
            ("question", data)
        }
    }
}

fn each<T, R>(values: &[T], lay_out: impl Fn(&T) -> R) -> Vec<R> {
    values.iter().map(lay_out).collect()
}

fn key_figure(figure: &KeyFigure) -> Value {
    json!({ "label": text(&figure.label), "value": text(&figure.value), "detail": text(&figure.detail) })
}

fn callout(callout: &Callout, width: f64) -> Value {
    const INDENT: f64 = 10.0;
    json!({
        "urgent": callout.urgent,
        "label": text(&callout.label),
        "title": text(&callout.title),
        "body": text(&callout.body),
        "table": callout.table.as_ref().map(|table| PrintedTable::new(table, width - INDENT)),
        "remedy": text(&callout.remedy),
    })
}

/// The chart stands beside the table, and is about as tall.
fn card(card: &Card, is_wide: bool) -> Value {
    let (width, chart_width) = if is_wide {
        (WIDTH, 130.0)
    } else {
        (HALF_WIDTH, 66.0)
    };
    let height =
        (9.7 * card.table.rows.len() as f64 + 8.0).clamp(usual_height(Form::OptionCurves), 80.0);
    json!({
        "title": text(&card.title),
        "facts": text(&card.facts),
        "flag": text(&card.flag),
        "text": text(&card.text),
        "table": PrintedTable::sized(&card.table, width - chart_width - 8.0, 7.5),
        "chart": card.chart.as_ref().map(|chart| Drawing::new(chart, chart_width, height)),
    })
}
