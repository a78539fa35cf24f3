//! A chart's geometry, in points from its top left corner. The template only chooses what each
//! style looks like.

use std::collections::BTreeMap;

use report::chart::{Axis, Chart, Form, Layer, LineEnd, Placement, Point, Style};
use serde::Serialize;

use crate::Words;

/// A letter's width and a line's height in a label.
const LETTER: f64 = 4.1;
const LINE: f64 = 7.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Anchor {
    Start,
    Middle,
    End,
}

/// The template takes a step as a list: x, y, and whether a line leads there.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(into = "(f64, f64, bool)")]
struct Step {
    x: f64,
    y: f64,
    is_joined: bool,
}

impl From<Step> for (f64, f64, bool) {
    fn from(step: Step) -> Self {
        (rounded(step.x), rounded(step.y), step.is_joined)
    }
}

/// The template takes a label as a list too, in the order of these fields.
#[derive(Clone, Debug, Serialize)]
#[serde(into = "(f64, f64, Anchor, bool, Words)")]
struct Label {
    x: f64,
    top: f64,
    anchor: Anchor,
    is_strong: bool,
    words: Words,
}

impl From<Label> for (f64, f64, Anchor, bool, Words) {
    fn from(label: Label) -> Self {
        (
            rounded(label.x),
            rounded(label.top),
            label.anchor,
            label.is_strong,
            label.words,
        )
    }
}

#[derive(Debug, Serialize)]
pub(super) struct Drawing {
    alt: Words,
    width: f64,
    height: f64,
    /// One path for each style, by its name in the template.
    shapes: Vec<(&'static str, Vec<Step>)>,
    labels: Vec<Label>,
}

#[derive(Clone, Copy)]
struct Area {
    left: f64,
    top: f64,
    right: f64,
    bottom: f64,
}

impl Area {
    fn overlaps(&self, other: &Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }
}

/// How tall a chart of each form is, unless its place says otherwise.
pub(super) fn usual_height(form: Form) -> f64 {
    match form {
        Form::Histogram => 128.0,
        Form::Scatter => 165.0,
        Form::Bars => 96.0,
        Form::Curve => 110.0,
        Form::Band => 150.0,
        Form::Trends => 160.0,
        Form::Progress => 100.0,
        Form::Panel => 56.0,
        Form::OptionCurves => 46.0,
    }
}

/// The room on the right, for labels that stand beyond the axis.
fn right_margin(form: Form) -> f64 {
    match form {
        Form::Progress => 2.0,
        Form::Histogram | Form::Panel => 4.0,
        Form::Curve => 6.0,
        Form::Band => 10.0,
        Form::OptionCurves => 11.0,
        Form::Scatter => 12.0,
        Form::Bars => 30.0,
        Form::Trends => 50.0,
    }
}

fn name(style: Style) -> &'static str {
    match style {
        Style::Band => "band",
        Style::Grid => "grid",
        Style::Bar => "bar",
        Style::Axis => "axis",
        Style::Guide => "guide",
        Style::Line => "line",
        Style::Dashed => "dashed",
        Style::Dotted => "dotted",
        Style::Lead => "lead",
        Style::Dot => "dot",
        Style::Speck => "speck",
        Style::Square => "square",
    }
}

fn rounded(points: f64) -> f64 {
    (points * 10.0).round() / 10.0
}

impl Drawing {
    pub fn new(chart: &Chart, width: f64, height: f64) -> Self {
        let mut canvas = Canvas::new(chart, width, height);
        canvas.draw_axes();
        for layer in &chart.layers {
            canvas.draw(layer);
        }
        let shapes = canvas
            .paths
            .into_iter()
            .map(|(style, steps)| (name(style), steps));
        Self {
            alt: (&chart.alt).into(),
            width,
            height,
            shapes: shapes.collect(),
            labels: canvas.labels,
        }
    }
}

struct Canvas<'a> {
    chart: &'a Chart,
    width: f64,
    height: f64,
    /// Inside the axes.
    frame: Area,
    paths: BTreeMap<Style, Vec<Step>>,
    labels: Vec<Label>,
    /// By the tags and their points, so that none covers another.
    taken: Vec<Area>,
}

impl<'a> Canvas<'a> {
    fn new(chart: &'a Chart, width: f64, height: f64) -> Self {
        let longest_tick = chart
            .y
            .ticks
            .iter()
            .map(|tick| tick.label.chars().count())
            .max();
        let lines_below =
            usize::from(!chart.x.ticks.is_empty()) + usize::from(!chart.x.title.is_empty());
        let frame = Area {
            left: longest_tick.map_or(1.0, |length| LETTER * length as f64 + 7.0),
            top: if chart.y.title.is_empty() { 3.0 } else { 16.0 },
            right: width - right_margin(chart.form),
            bottom: height - 2.0 - lines_below as f64 * 10.0,
        };
        Self {
            chart,
            width,
            height,
            frame,
            paths: BTreeMap::new(),
            labels: Vec::new(),
            taken: Vec::new(),
        }
    }

    fn locate(&self, [x, y]: Point) -> Point {
        let along = |value: f64,
                     &Axis {
                         range: [low, high], ..
                     }: &Axis| ((value - low) / (high - low)).clamp(0.0, 1.0);
        let Area {
            left,
            top,
            right,
            bottom,
        } = self.frame;
        [
            left + along(x, &self.chart.x) * (right - left),
            bottom - along(y, &self.chart.y) * (bottom - top),
        ]
    }

    fn write(&mut self, [x, top]: Point, anchor: Anchor, is_strong: bool, words: &str) {
        if !words.is_empty() {
            self.labels.push(Label {
                x,
                top,
                anchor,
                is_strong,
                words: Words::new(words),
            });
        }
    }

    fn trace(&mut self, style: Style, located: impl IntoIterator<Item = Point>) {
        let steps = located.into_iter().enumerate().map(|(index, [x, y])| Step {
            x,
            y,
            is_joined: index > 0,
        });
        self.paths.entry(style).or_default().extend(steps);
    }

    fn draw_axes(&mut self) {
        let (Chart { x, y, .. }, frame) = (self.chart, self.frame);
        for tick in &y.ticks {
            let [start, end] = x.range.map(|across| self.locate([across, tick.at]));
            self.trace(Style::Grid, [start, end]);
            self.write(
                [frame.left - 3.0, start[1] - 2.5],
                Anchor::End,
                false,
                &tick.label,
            );
        }
        for tick in &x.ticks {
            self.write(
                [self.locate([tick.at, 0.0])[0], frame.bottom + 4.0],
                Anchor::Middle,
                false,
                &tick.label,
            );
        }
        self.trace(
            Style::Axis,
            x.range.map(|across| self.locate([across, y.range[0]])),
        );
        self.write([0.0, 1.0], Anchor::Start, false, &y.title);
        self.write(
            [(frame.left + frame.right) / 2.0, self.height - 7.0],
            Anchor::Middle,
            false,
            &x.title,
        );
    }

    fn draw(&mut self, layer: &Layer) {
        match layer {
            Layer::Line { style, points } => {
                let located: Vec<Point> = points.iter().map(|&point| self.locate(point)).collect();
                self.trace(*style, located);
            }
            // A point is a very short line, whose cap gives it its shape.
            Layer::Points { style, points } => {
                for &point in points {
                    let [x, y] = self.locate(point);
                    self.trace(*style, [[x, y], [x + 0.1, y]]);
                }
            }
            Layer::Note {
                at,
                placement,
                words,
            } => {
                let [x, y] = self.locate(*at);
                let (spot, anchor) = match *placement {
                    Placement::Above => ([x, y - 9.0], Anchor::Middle),
                    Placement::AboveLeft { lines_below } => {
                        ([x, y - (9.0 + 8.0 * f64::from(lines_below))], Anchor::End)
                    }
                    Placement::BelowRight => ([x + 2.0, y + 9.0], Anchor::Start),
                    Placement::Right => ([x + 4.0, y - 6.5], Anchor::Start),
                };
                self.write(spot, anchor, false, words);
            }
            Layer::Tag { at, words } => self.tag(*at, words),
            Layer::Ends(ends) => self.name_ends(ends),
        }
    }

    /// Wherever beside the point the words are clear of earlier ones; else they are left out.
    fn tag(&mut self, point: Point, words: &str) {
        let ([x, y], width) = (
            self.locate(point),
            (LETTER + 0.4) * words.chars().count() as f64,
        );
        self.taken.push(Area {
            left: x - 2.5,
            top: y - 2.5,
            right: x + 2.5,
            bottom: y + 2.5,
        });
        let offsets = [
            [5.0, -2.5],
            [-5.0 - width, -2.5],
            [-width / 2.0, -11.0],
            [-width / 2.0, 5.5],
            [4.0, -10.0],
            [4.0, 5.0],
        ];
        let spots = offsets.map(|[dx, dy]| Area {
            left: x + dx,
            top: y + dy,
            right: x + dx + width,
            bottom: y + dy + LINE,
        });
        let is_clear = |spot: &Area| {
            spot.left > self.frame.left
                && spot.right < self.width
                && spot.bottom < self.frame.bottom + 1.0
                && !self.taken.iter().any(|other| spot.overlaps(other))
        };
        if let Some(spot) = spots.into_iter().find(is_clear) {
            self.taken.push(spot);
            self.write([spot.left, spot.top], Anchor::Start, true, words);
        }
    }

    /// From the lowest up, pushing the names apart.
    fn name_ends(&mut self, ends: &[LineEnd]) {
        const STEP: f64 = LINE - 0.5;
        let mut ends: Vec<(f64, &LineEnd)> = ends
            .iter()
            .map(|end| (self.locate([0.0, end.y])[1] - 2.5, end))
            .collect();
        ends.sort_by(|(one, _), (other, _)| other.total_cmp(one));
        let mut lowest_free = self.height - 5.5;
        for (rank, (wanted, end)) in ends.iter().enumerate() {
            let room_for_the_rest = (ends.len() - 1 - rank) as f64 * STEP;
            let top = wanted.max(room_for_the_rest).min(lowest_free);
            self.write(
                [self.frame.right + 3.0, top],
                Anchor::Start,
                end.is_strong,
                &end.name,
            );
            lowest_free = top - STEP;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_names_of_lines_that_end_together_stand_apart_and_inside() {
        let axis = || Axis::labelled("", [0.0, 1.0], []);
        let mut chart = Chart::new("", Form::Trends, axis(), axis());
        chart.name_ends(["A", "B", "C"].map(|name| LineEnd {
            y: 1.0,
            name: name.into(),
            is_strong: false,
        }));
        let tops: Vec<f64> = Drawing::new(&chart, 100.0, 50.0)
            .labels
            .iter()
            .map(|label| label.top)
            .collect();
        assert!(
            tops.len() == 3
                && tops
                    .windows(2)
                    .all(|pair| pair[0] - pair[1] >= LINE - 0.5 && pair[1] >= 0.0)
        );
    }
}
