//! Charts, in the units of their axes. Each medium works out where things go.

use crate::format::Format;
use crate::text::RichText;

/// An x and a y.
pub type Point = [f64; 2];

/// In the order of drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Style {
    Band,
    Grid,
    Bar,
    Axis,
    Guide,
    Line,
    Dashed,
    Dotted,
    Lead,
    Dot,
    Speck,
    Square,
}

/// What kind of chart it is, from which a medium chooses its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Histogram,
    Scatter,
    /// Bars that lie along the x axis.
    Bars,
    Curve,
    /// A curve within its interval.
    Band,
    /// Several lines, named at their ends.
    Trends,
    /// A few points in a row.
    Progress,
    /// One of many small charts.
    Panel,
    /// A line for each option, on an item's card.
    OptionCurves,
}

/// Where a note stands from its point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    Above,
    /// Ending over the point, with this many other lines between.
    AboveLeft {
        lines_below: u8,
    },
    BelowRight,
    Right,
}

#[derive(Clone, Debug)]
pub enum Layer {
    /// In a filled style it is an area.
    Line {
        style: Style,
        points: Vec<Point>,
    },
    Points {
        style: Style,
        points: Vec<Point>,
    },
    Note {
        at: Point,
        placement: Placement,
        words: String,
    },
    /// The name of a point, which may be left out if there is no room.
    Tag {
        at: Point,
        words: String,
    },
    Ends(Vec<LineEnd>),
}

/// The name of a line, at its right end.
#[derive(Clone, Debug)]
pub struct LineEnd {
    pub y: f64,
    pub name: String,
    pub is_strong: bool,
}

#[derive(Clone, Debug)]
pub struct Chart {
    /// For those who cannot see it.
    pub alt: RichText,
    pub form: Form,
    pub x: Axis,
    pub y: Axis,
    pub layers: Vec<Layer>,
}

#[derive(Clone, Debug)]
pub struct Tick {
    pub at: f64,
    pub label: String,
}

#[derive(Clone, Debug)]
pub struct Axis {
    pub title: String,
    pub range: [f64; 2],
    pub ticks: Vec<Tick>,
}

impl Axis {
    pub fn labelled(
        title: &str,
        range: [f64; 2],
        ticks: impl IntoIterator<Item = (f64, String)>,
    ) -> Self {
        Self {
            title: title.into(),
            range,
            ticks: ticks
                .into_iter()
                .map(|(at, label)| Tick { at, label })
                .collect(),
        }
    }

    /// With a tick at each multiple of `step`.
    pub fn stepped(title: &str, range: [f64; 2], step: f64, format: Format) -> Self {
        let steps =
            (range[0] / step - 1e-9).ceil() as i64..=(range[1] / step + 1e-9).floor() as i64;
        Self::labelled(
            title,
            range,
            steps
                .map(|count| count as f64 * step)
                .map(|value| (value, format.show(value))),
        )
    }

    /// Widened to round numbers that hold all the `values`.
    pub fn around(title: &str, values: impl IntoIterator<Item = f64>, format: Format) -> Self {
        let (low, high) = values
            .into_iter()
            .filter(|value| value.is_finite())
            .fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| {
                (low.min(value), high.max(value))
            });
        let (low, high) = if low <= high { (low, high) } else { (0.0, 1.0) };
        let rough = ((high - low) / 5.0).max(if format == Format::Count { 1.0 } else { 0.01 });
        let power = 10f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0, 10.0]
            .into_iter()
            .map(|multiple| multiple * power)
            .find(|&step| step >= rough * 0.999)
            .unwrap_or(power);
        let first = (low / step + 1e-9).floor() * step;
        Self::stepped(
            title,
            [
                first,
                ((high / step - 1e-9).ceil() * step).max(first + step),
            ],
            step,
            format,
        )
    }
}

fn available(points: impl IntoIterator<Item = Point>) -> Vec<Point> {
    points
        .into_iter()
        .filter(|point| point.iter().all(|value| value.is_finite()))
        .collect()
}

impl Chart {
    pub fn new(alt: impl AsRef<str>, form: Form, x: Axis, y: Axis) -> Self {
        Self {
            alt: alt.into(),
            form,
            x,
            y,
            layers: Vec::new(),
        }
    }

    /// Points that are not available are passed over.
    pub fn line(&mut self, style: Style, points: impl IntoIterator<Item = Point>) {
        let points = available(points);
        if points.len() > 1 {
            self.layers.push(Layer::Line { style, points });
        }
    }

    pub fn points(&mut self, style: Style, points: impl IntoIterator<Item = Point>) {
        self.layers.push(Layer::Points {
            style,
            points: available(points),
        });
    }

    pub fn rectangle(&mut self, style: Style, [left, right]: [f64; 2], [bottom, top]: [f64; 2]) {
        self.line(
            style,
            [[left, bottom], [left, top], [right, top], [right, bottom]],
        );
    }

    pub fn vertical(&mut self, style: Style, x: f64) {
        self.line(style, self.y.range.map(|y| [x, y]));
    }

    pub fn horizontal(&mut self, style: Style, y: f64) {
        self.line(style, self.x.range.map(|x| [x, y]));
    }

    pub fn note(&mut self, at: Point, placement: Placement, words: &str) {
        self.layers.push(Layer::Note {
            at,
            placement,
            words: words.into(),
        });
    }

    /// Over the top of the chart.
    pub fn note_above(&mut self, x: f64, words: &str) {
        self.note([x, self.y.range[1]], Placement::Above, words);
    }

    /// Earlier tags have the first call on the room.
    pub fn tag(&mut self, at: Point, words: &str) {
        self.layers.push(Layer::Tag {
            at,
            words: words.into(),
        });
    }

    pub fn name_ends(&mut self, ends: impl IntoIterator<Item = LineEnd>) {
        self.layers.push(Layer::Ends(
            ends.into_iter().filter(|end| end.y.is_finite()).collect(),
        ));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_axis_is_widened_to_round_numbers() {
        let axis = Axis::around("", [0.13, f64::NAN, 0.87], Format::Percent(0));
        let labels: Vec<&str> = axis.ticks.iter().map(|tick| tick.label.as_str()).collect();
        assert_eq!(labels, ["0%", "20%", "40%", "60%", "80%", "100%"]);
    }
}
