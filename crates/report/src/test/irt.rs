//! Item response theory: misfit counts for every class, parameters and curves for a large one.

use analysis::Results;
use analysis::irt::{
    ENOUGH_STUDENTS, IrtSummary, ItemCurve, ItemParameters, MISFIT_LEVEL, ModelName, ModelResult, THETAS,
};
use analysis::unavailable::Missing;
use exam::Figure;
use exam::text::{grouped, shortened, some_of};

use crate::chart::{Axis, Chart, Plot, Style};
use crate::document::{Block, HALF_WIDTH, WIDTH, beside, heading, lead, note, paragraph, subheading};
use crate::format::{Format, two};
use crate::table::{Builder, Table};
use crate::workbook::{ChartKind, Sheet, SheetChart};

fn models(results: &Results) -> impl Iterator<Item = (&'static str, Option<&ModelResult>)> {
    results.irt.iter().map(|(name, model)| (name.title(), model.as_ref()))
}

fn comparison(results: &Results) -> Table<'_> {
    let figure = |value: fn(&ModelResult) -> Option<f64>| {
        move |(_, model): (&str, Option<&ModelResult>)| Figure::from(model.and_then(value))
    };
    Table::of(models(results))
        .text("Model", |(title, _)| title)
        .count("Items tested", figure(|model| Some(model.fit.tested as f64)))
        .count("Items that misfit", figure(|model| model.fit.misfit.map(|count| count as f64)))
        .column("Expected by chance", Format::Decimal(1), figure(|model| Some(model.fit.expected_by_chance)))
        .column("Log-likelihood", Format::Decimal(1), figure(|model| Some(model.log_likelihood)))
        .column("AIC", Format::Decimal(1), figure(|model| Some(model.aic)))
        .column("BIC", Format::Decimal(1), figure(|model| Some(model.bic)))
        .finish()
}

pub(super) fn verdict(summary: &IrtSummary) -> String {
    let finding = match summary.guessing_fits_better {
        Some(true) => {
            "Allowing for guessing (3PL) describes the answers better than leaving it out (2PL), by AIC. Weak students \
             get hard items right more often than ability alone explains."
        }
        Some(false) => {
            "Allowing for guessing (3PL) does not describe the answers better than leaving it out (2PL), by AIC."
        }
        None => "There is no verdict on guessing, as only one kind of model could be fitted.",
    };
    let caution = match summary.leans_on_priors {
        [true, _] => format!(
            " With fewer than {} students, all estimates lean on the priors, and similar misfit counts are weak \
             evidence about guessing.",
            ENOUGH_STUDENTS[0]
        ),
        [_, true] => format!(
            " With fewer than {} students, the 3PL estimates lean on the priors, and similar misfit counts are weak \
             evidence about guessing.",
            grouped(ENOUGH_STUDENTS[1])
        ),
        _ => String::new(),
    };
    format!("{finding}{caution}")
}

pub(super) fn dimensions(summary: &IrtSummary) -> Option<String> {
    let evidence = format!(
        "the strongest pattern left over has the weight of {} items, and the limit is {}",
        two(summary.second_dimension),
        two(summary.second_dimension_limit)
    );
    Some(if summary.one_dimension_is_enough? {
        format!("There is no sign that the test measures more than one thing: {evidence}.")
    } else {
        format!("The test may measure more than one thing: {evidence}. Subscores by topic may say more than the total.")
    })
}

fn parameter_columns<'a, T: Copy + 'a>(
    table: Builder<'a, T>,
    has_guessing: bool,
    item: fn(T) -> &'a ItemParameters,
) -> Builder<'a, T> {
    let table = table
        .text("Item", move |row| &item(row).id)
        .number("Slope a", move |row| item(row).a)
        .number("SE of a", move |row| item(row).a_se);
    let table =
        table.number("Difficulty b", move |row| item(row).b).number("SE of b", move |row| item(row).b_se).detail(
            |table| table.number("Intercept d", move |row| item(row).d).number("SE of d", move |row| item(row).d_se),
        );
    let table = if has_guessing {
        table.number("Guessing c", move |row| item(row).c).number("SE of c", move |row| item(row).c_se.get())
    } else {
        table
    };
    table
        .column("S-X2", Format::Decimal(1), move |row| item(row).s_x2)
        .count("df", move |row| Figure::from(item(row).df.map(|df| df as f64)))
        .column("p", Format::P, move |row| item(row).p)
        .strong(move |row| item(row).misfits)
}

fn information_chart(model: &ModelResult) -> Block {
    let y = Axis::around("Test information", model.information.iter().copied().chain([0.0]), Format::Count);
    let mut plot = Plot::new(
        "Test information by ability.",
        [HALF_WIDTH, 110.0],
        Axis::stepped("Ability (0 is the class's average)", [-3.0, 3.0], 1.0, Format::Decimal(0)),
        y,
        6.0,
    );
    plot.line(
        Style::Lead,
        THETAS.into_iter().zip(&model.information).map(|(theta, &information)| [theta, information]),
    );
    plot.block()
}

fn item_chart(curve: &ItemCurve, abilities: &[f64], across: usize) -> Chart {
    let (x, y) = (
        Axis::labelled("", [-3.0, 3.0], []),
        Axis::labelled(&shortened(&curve.id, 14), [0.0, 1.0], [(0.5, String::new()), (1.0, String::new())]),
    );
    let mut plot = Plot::new(
        format!("The model's curve for {}, over the observed shares right.", curve.id),
        [WIDTH / across as f64, 56.0],
        x,
        y,
        4.0,
    );
    plot.vertical(Style::Grid, 0.0);
    plot.line(Style::Lead, THETAS.into_iter().zip(&curve.expected).map(|(theta, &share)| [theta, share]));
    plot.points(Style::Speck, abilities.iter().zip(&curve.observed).map(|(&theta, share)| [theta, share.or_nan()]));
    plot.finish()
}

pub(super) fn section(results: &Results) -> Vec<Block> {
    let Some(summary) = &results.irt_summary else { return Vec::new() };
    let left_out = Some(&summary.left_out)
        .filter(|items| !items.is_empty())
        .map(|items| format!("Left out, having no variance or partial marks: {}.", some_of(items, 8)));
    let key = format!(
        "An item misfits if its S-X2 has p below {MISFIT_LEVEL}, which one in twenty does by chance. A lower AIC or \
         BIC is a better model."
    );
    let notes: Vec<String> = [key]
        .into_iter()
        .chain(dimensions(summary))
        .chain(left_out)
        .chain(results.reason(Missing::Irt).map(String::from))
        .collect();
    let mut blocks = vec![
        heading("Item response theory"),
        lead(verdict(summary)),
        comparison(results).printed(),
        note(notes.join(" ")),
    ];
    let Some(model) = results.irt[&summary.model].as_ref().filter(|_| !summary.curves.is_empty()) else {
        blocks.push(note(format!(
            "Parameters and abilities are in the workbook. From {} students, this report also shows them, with item \
             curves.",
            ENOUGH_STUDENTS[0]
        )));
        return blocks;
    };
    let across = 7;
    let printed: Vec<String> = super::items::printed_items(results).into_iter().map(|item| item.id.clone()).collect();
    let words = vec![
        subheading(format!("The {} model", summary.model.title())),
        paragraph(
            "The test measures most precisely where its information is highest. An item's slope is how sharply it \
             separates students, and its difficulty the ability at which it does so. Items that misfit are in bold.",
        ),
    ];
    blocks.extend([
        beside(words, vec![information_chart(model)]),
        parameter_columns(
            Table::of(model.items.iter().filter(|item| printed.contains(&item.id))),
            summary.model.has_guessing(),
            |item| item,
        )
        .finish()
        .printed(),
        subheading("Item curves"),
        lead(
            "Each panel shows the chance of a right answer, from 0 up to 1, against ability, from −3 across to 3. The \
             line is the model, and the dots are groups of students.",
        ),
        Block::Panels {
            across,
            charts: summary
                .curves
                .iter()
                .filter(|curve| printed.contains(&curve.id))
                .map(|curve| item_chart(curve, &summary.group_abilities, across))
                .collect(),
        },
    ]);
    blocks
}

pub(super) fn sheets(results: &Results) -> Vec<Sheet<'_>> {
    if results.irt.values().all(Option::is_none) {
        return Vec::new();
    }
    let items = models(results)
        .flat_map(|(title, model)| model.into_iter().flat_map(|model| &model.items).map(move |item| (title, item)));
    let parameters = parameter_columns(Table::of(items).text("Model", |(title, _)| title), true, |(_, item)| item);
    let information = Table::of(0..THETAS.len()).column("Ability", Format::Decimal(1), |at| THETAS[at]);
    let information = information.for_each(models(results), |table, (title, model)| {
        table.number(title, move |at| model.map(|model| model.information[at])).unless_empty()
    });
    let chart = SheetChart {
        kind: ChartKind::Lines,
        title: "Test information",
        sheet: "IRT information",
        x: "Ability".into(),
        ys: ModelName::ALL.map(|name| name.title().into()).into(),
        y_title: "Information",
    };
    vec![
        Sheet::new("IRT", parameters.finish()),
        Sheet::new("IRT models", comparison(results)),
        Sheet::new("IRT information", information.finish()).with_chart(chart),
    ]
}
