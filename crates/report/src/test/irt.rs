//! Item response theory: misfit counts for every class, parameters and curves for a large one.

use exam::Figure;
use results::Results;
use results::irt::{
    ENOUGH_FOR_2PL, ENOUGH_FOR_3PL, IrtSummary, ItemCurve, ItemParameters, MISFIT_LEVEL, ModelName,
    ModelResult, THETAS,
};
use results::unavailable::Missing;
use wording::column;
use wording::test_report::irt as say;
use wording::text::{grouped, shortened, some_of};

use crate::chart::{Axis, Chart, Form, Style};
use crate::document::{Block, beside, heading, lead, note, paragraph, subheading};
use crate::format::{Format, two};
use crate::sheet::{ChartKind, Sheet, SheetChart};
use crate::table::{Builder, Heading, Table};

fn models(results: &Results) -> impl Iterator<Item = (ModelName, Option<&ModelResult>)> {
    results
        .irt
        .iter()
        .map(|(name, model)| (*name, model.as_ref()))
}

fn comparison(results: &Results) -> Table<'_> {
    let figure = |value: fn(&ModelResult) -> Option<f64>| {
        move |(_, model): (ModelName, Option<&ModelResult>)| Figure::from(model.and_then(value))
    };
    Table::of(models(results))
        .text(column::MODEL, |(name, _)| name.title())
        .count(
            column::ITEMS_TESTED,
            figure(|model| Some(model.fit.tested as f64)),
        )
        .count(
            column::ITEMS_THAT_MISFIT,
            figure(|model| model.fit.misfit.map(|count| count as f64)),
        )
        .column(
            column::EXPECTED_BY_CHANCE,
            Format::Decimal(1),
            figure(|model| Some(model.fit.expected_by_chance)),
        )
        .column(
            column::LOG_LIKELIHOOD,
            Format::Decimal(1),
            figure(|model| Some(model.log_likelihood)),
        )
        .column(
            column::AIC,
            Format::Decimal(1),
            figure(|model| Some(model.aic)),
        )
        .column(
            column::BIC,
            Format::Decimal(1),
            figure(|model| Some(model.bic)),
        )
        .finish()
}

pub(super) fn verdict(summary: &IrtSummary) -> String {
    let finding = match summary.guessing_fits_better {
        Some(true) => say::GUESSING_FITS_BETTER,
        Some(false) => say::GUESSING_FITS_NO_BETTER,
        None => say::ONE_KIND_OF_MODEL,
    };
    let caution = match summary.leans_on_priors {
        [true, _] => say::all_lean_on_priors(ENOUGH_FOR_2PL),
        [_, true] => say::guessing_leans_on_priors(grouped(ENOUGH_FOR_3PL)),
        _ => String::new(),
    };
    format!("{finding}{caution}")
}

pub(super) fn dimensions(summary: &IrtSummary) -> Option<String> {
    let evidence = say::second_dimension(
        two(summary.second_dimension),
        two(summary.second_dimension_limit),
    );
    Some(if summary.one_dimension_is_enough? {
        say::one_dimension(&evidence)
    } else {
        say::several_dimensions(&evidence)
    })
}

fn parameter_columns<'a, T: Copy + 'a>(
    table: Builder<'a, T>,
    has_guessing: bool,
    item: fn(T) -> &'a ItemParameters,
) -> Builder<'a, T> {
    let table = table
        .text(column::ITEM, move |row| &item(row).id)
        .number(column::SLOPE_A, move |row| item(row).a)
        .number(column::SE_OF_A, move |row| item(row).a_se);
    let table = table
        .number(column::DIFFICULTY_B, move |row| item(row).b)
        .number(column::SE_OF_B, move |row| item(row).b_se)
        .detail(|table| {
            table
                .number(column::INTERCEPT_D, move |row| item(row).d)
                .number(column::SE_OF_D, move |row| item(row).d_se)
        });
    let table = if has_guessing {
        table
            .number(column::GUESSING_C, move |row| item(row).c)
            .number(column::SE_OF_C, move |row| item(row).c_se.get())
    } else {
        table
    };
    table
        .column(column::S_X2, Format::Decimal(1), move |row| item(row).s_x2)
        .count(column::DF, move |row| {
            Figure::from(item(row).df.map(|df| df as f64))
        })
        .column(column::P, Format::P, move |row| item(row).p)
        .strong(move |row| item(row).misfits)
}

fn information_chart(model: &ModelResult) -> Block {
    let y = Axis::around(
        say::TEST_INFORMATION,
        model.information.iter().copied().chain([0.0]),
        Format::Count,
    );
    let mut chart = Chart::new(
        say::TEST_INFORMATION_BY_ABILITY,
        Form::Curve,
        Axis::stepped(say::ABILITY_AXIS, [-3.0, 3.0], 1.0, Format::Decimal(0)),
        y,
    );
    chart.line(
        Style::Lead,
        THETAS
            .into_iter()
            .zip(&model.information)
            .map(|(theta, &information)| [theta, information]),
    );
    Block::Chart(chart)
}

fn item_chart(curve: &ItemCurve, abilities: &[f64]) -> Chart {
    let (x, y) = (
        Axis::labelled("", [-3.0, 3.0], []),
        Axis::labelled(
            &shortened(&curve.id, 14),
            [0.0, 1.0],
            [(0.5, String::new()), (1.0, String::new())],
        ),
    );
    let mut chart = Chart::new(say::curve(&curve.id), Form::Panel, x, y);
    chart.vertical(Style::Grid, 0.0);
    chart.line(
        Style::Lead,
        THETAS
            .into_iter()
            .zip(&curve.expected)
            .map(|(theta, &share)| [theta, share]),
    );
    chart.points(
        Style::Speck,
        abilities
            .iter()
            .zip(&curve.observed)
            .map(|(&theta, share)| [theta, share.or_nan()]),
    );
    chart
}

pub(super) fn section(results: &Results) -> Vec<Block> {
    let Some(summary) = &results.irt_summary else {
        return Vec::new();
    };
    let left_out = Some(&summary.left_out)
        .filter(|items| !items.is_empty())
        .map(|items| say::left_out(some_of(items, 8)));
    let key = say::misfit_legend(MISFIT_LEVEL);
    let notes: Vec<String> = [key]
        .into_iter()
        .chain(dimensions(summary))
        .chain(left_out)
        .chain(results.reason(Missing::Irt).map(String::from))
        .collect();
    let mut blocks = vec![
        heading(say::ITEM_RESPONSE_THEORY),
        lead(verdict(summary)),
        comparison(results).block(),
        note(notes.join(" ")),
    ];
    let Some(model) = results.irt[&summary.model]
        .as_ref()
        .filter(|_| !summary.curves.is_empty())
    else {
        blocks.push(note(say::parameters_in_workbook(ENOUGH_FOR_2PL)));
        return blocks;
    };

    let printed: Vec<String> = super::items::printed_items(results)
        .into_iter()
        .map(|item| item.id.clone())
        .collect();
    let words = vec![
        subheading(say::model(summary.model.title())),
        paragraph(say::INFORMATION_LEGEND),
    ];
    blocks.extend([
        beside(words, vec![information_chart(model)]),
        parameter_columns(
            Table::of(model.items.iter().filter(|item| printed.contains(&item.id))),
            summary.model.has_guessing(),
            |item| item,
        )
        .finish()
        .block(),
        subheading(say::ITEM_CURVES),
        lead(say::CURVES_LEGEND),
        Block::Panels {
            charts: summary
                .curves
                .iter()
                .filter(|curve| printed.contains(&curve.id))
                .map(|curve| item_chart(curve, &summary.group_abilities))
                .collect(),
        },
    ]);
    blocks
}

pub(super) fn sheets(results: &Results) -> Vec<Sheet<'_>> {
    if results.irt.values().all(Option::is_none) {
        return Vec::new();
    }
    let items = models(results).flat_map(|(name, model)| {
        model
            .into_iter()
            .flat_map(|model| &model.items)
            .map(move |item| (name, item))
    });
    let parameters = parameter_columns(
        Table::of(items).text(column::MODEL, |(name, _)| name.title()),
        true,
        |(_, item)| item,
    );
    let information =
        Table::of(0..THETAS.len()).column(column::ABILITY, Format::Decimal(1), |at| THETAS[at]);
    let information = information.for_each(models(results), |table, (name, model)| {
        table
            .number(name, move |at| model.map(|model| model.information[at]))
            .unless_empty()
    });
    let chart = SheetChart {
        kind: ChartKind::Lines,
        title: say::TEST_INFORMATION,
        sheet: say::IRT_INFORMATION,
        x: column::ABILITY.into(),
        ys: ModelName::ALL.map(Heading::from).into(),
        y_title: say::INFORMATION,
    };
    vec![
        Sheet::new(say::IRT, parameters.finish()),
        Sheet::new(say::IRT_MODELS, comparison(results)),
        Sheet::new(say::IRT_INFORMATION, information.finish()).with_chart(chart),
    ]
}
