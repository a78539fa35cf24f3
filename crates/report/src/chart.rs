//! Chart geometry. The template only chooses what each style looks like.

use serde::Serialize;

use crate::document::{Block, Words};
use crate::format::Format;

/// A letter's width and a line's height in a label, in points.
const LETTER: f64 = 4.1;
const LINE: f64 = 7.0;

/// In the order of drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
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

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// Each step is x, y, and whether a line leads there.
type Path = Vec<(f32, f32, bool)>;

#[derive(Clone, Debug, Serialize)]
pub struct Chart {
    alt: Words,
    width: f64,
    height: f64,
    /// One path for each style.
    shapes: Vec<(Style, Path)>,
    /// x, the top's y, the anchor, whether it is strong, and the words.
    labels: Vec<(f32, f32, Anchor, bool, Words)>,
}

#[derive(Clone, Debug)]
pub struct Axis {
    title: String,
    range: [f64; 2],
    ticks: Vec<(f64, String)>,
}

impl Axis {
    pub fn labelled(title: &str, range: [f64; 2], ticks: impl IntoIterator<Item = (f64, String)>) -> Self {
        Self { title: title.into(), range, ticks: ticks.into_iter().collect() }
    }

    /// With a tick at each multiple of `step`.
    pub fn stepped(title: &str, range: [f64; 2], step: f64, format: Format) -> Self {
        let steps = (range[0] / step - 1e-9).ceil() as i64..=(range[1] / step + 1e-9).floor() as i64;
        Self::labelled(title, range, steps.map(|count| count as f64 * step).map(|value| (value, format.show(value))))
    }

    /// Widened to round numbers that hold all the `values`.
    pub fn around(title: &str, values: impl IntoIterator<Item = f64>, format: Format) -> Self {
        let (low, high) = values
            .into_iter()
            .filter(|value| value.is_finite())
            .fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| (low.min(value), high.max(value)));
        let (low, high) = if low <= high { (low, high) } else { (0.0, 1.0) };
        let rough = ((high - low) / 5.0).max(if format == Format::Count { 1.0 } else { 0.01 });
        let power = 10f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0, 10.0]
            .into_iter()
            .map(|multiple| multiple * power)
            .find(|&step| step >= rough * 0.999)
            .unwrap_or(power);
        let first = (low / step + 1e-9).floor() * step;
        Self::stepped(title, [first, ((high / step - 1e-9).ceil() * step).max(first + step)], step, format)
    }
}

/// A chart being drawn, in the units of its axes.
pub struct Plot {
    chart: Chart,
    ranges: [[f64; 2]; 2],
    /// Left, top, right and bottom of the area inside the axes.
    frame: [f64; 4],
    /// The same for each direct label, so that none covers another.
    taken: Vec<[f64; 4]>,
}

impl Plot {
    /// `right` is room for labels at the ends of lines.
    pub fn new(alt: impl AsRef<str>, [width, height]: [f64; 2], x: Axis, y: Axis, right: f64) -> Self {
        let left = y
            .ticks
            .iter()
            .map(|(_, label)| label.chars().count())
            .max()
            .map_or(1.0, |length| LETTER * length as f64 + 7.0);
        let top = if y.title.is_empty() { 3.0 } else { 16.0 };
        let bottom = height
            - 2.0
            - [!x.ticks.is_empty(), !x.title.is_empty()].into_iter().filter(|&used| used).count() as f64 * 10.0;
        let chart = Chart { alt: alt.into(), width, height, shapes: Vec::new(), labels: Vec::new() };
        let mut plot =
            Self { chart, ranges: [x.range, y.range], frame: [left, top, width - right, bottom], taken: Vec::new() };
        for (value, label) in &y.ticks {
            plot.line(Style::Grid, [[x.range[0], *value], [x.range[1], *value]]);
            plot.put([left - 3.0, plot.locate([0.0, *value])[1] - 2.5], Anchor::End, false, label);
        }
        for (value, label) in &x.ticks {
            plot.put([plot.locate([*value, 0.0])[0], bottom + 4.0], Anchor::Middle, false, label);
        }
        plot.line(Style::Axis, [[x.range[0], y.range[0]], [x.range[1], y.range[0]]]);
        plot.put([0.0, 1.0], Anchor::Start, false, &y.title);
        plot.put([(left + width - right) / 2.0, height - 7.0], Anchor::Middle, false, &x.title);
        plot
    }

    fn locate(&self, point: [f64; 2]) -> [f64; 2] {
        let [x, y] = [0, 1].map(|axis| {
            ((point[axis] - self.ranges[axis][0]) / (self.ranges[axis][1] - self.ranges[axis][0])).clamp(0.0, 1.0)
        });
        let [left, top, right, bottom] = self.frame;
        [left + x * (right - left), bottom - y * (bottom - top)]
    }

    fn put(&mut self, [x, y]: [f64; 2], anchor: Anchor, strong: bool, words: &str) {
        if !words.is_empty() {
            self.chart.labels.push((rounded(x), rounded(y), anchor, strong, words.into()));
        }
    }

    fn path(&mut self, style: Style, points: Vec<[f64; 2]>) {
        let at = self.chart.shapes.binary_search_by_key(&style, |(style, _)| *style).unwrap_or_else(|at| {
            self.chart.shapes.insert(at, (style, Vec::new()));
            at
        });
        self.chart.shapes[at]
            .1
            .extend(points.into_iter().enumerate().map(|(index, [x, y])| (rounded(x), rounded(y), index > 0)));
    }

    /// A line, or in a filled style an area. Points that are not available are passed over.
    pub fn line(&mut self, style: Style, points: impl IntoIterator<Item = [f64; 2]>) {
        let points: Vec<[f64; 2]> = points
            .into_iter()
            .filter(|point| point.iter().all(|value| value.is_finite()))
            .map(|point| self.locate(point))
            .collect();
        if points.len() > 1 {
            self.path(style, points);
        }
    }

    pub fn points(&mut self, style: Style, points: impl IntoIterator<Item = [f64; 2]>) {
        for point in points.into_iter().filter(|point| point.iter().all(|value| value.is_finite())) {
            let [x, y] = self.locate(point);
            self.path(style, vec![[x, y], [x + 0.1, y]]);
        }
    }

    pub fn rectangle(&mut self, style: Style, [left, right]: [f64; 2], [bottom, top]: [f64; 2]) {
        self.line(style, [[left, bottom], [left, top], [right, top], [right, bottom]]);
    }

    pub fn vertical(&mut self, style: Style, x: f64) {
        self.line(style, self.ranges[1].map(|y| [x, y]));
    }

    pub fn horizontal(&mut self, style: Style, y: f64) {
        self.line(style, self.ranges[0].map(|x| [x, y]));
    }

    /// Words at a point, moved by `offset` points.
    pub fn label(&mut self, point: [f64; 2], offset: [f64; 2], anchor: Anchor, words: &str) {
        let [x, y] = self.locate(point);
        self.put([x + offset[0], y + offset[1]], anchor, false, words);
    }

    /// Strong words beside a point, wherever they are clear of earlier ones; else left out.
    pub fn tag(&mut self, point: [f64; 2], words: &str) {
        let ([x, y], width) = (self.locate(point), (LETTER + 0.4) * words.chars().count() as f64);
        self.taken.push([x - 2.5, y - 2.5, x + 2.5, y + 2.5]);
        let spots =
            [[5.0, -2.5], [-5.0 - width, -2.5], [-width / 2.0, -11.0], [-width / 2.0, 5.5], [4.0, -10.0], [4.0, 5.0]]
                .map(|[dx, dy]| [x + dx, y + dy, x + dx + width, y + dy + LINE]);
        let is_clear = |spot: &[f64; 4]| {
            spot[0] > self.frame[0]
                && spot[2] < self.chart.width
                && spot[3] < self.frame[3] + 1.0
                && !self
                    .taken
                    .iter()
                    .any(|other| spot[0] < other[2] && other[0] < spot[2] && spot[1] < other[3] && other[1] < spot[3])
        };
        if let Some(spot) = spots.into_iter().find(is_clear) {
            self.taken.push(spot);
            self.put([spot[0], spot[1]], Anchor::Start, true, words);
        }
    }

    /// Names lines at their right ends, given each end's height, pushing the names apart.
    pub fn name_ends(&mut self, ends: impl IntoIterator<Item = (f64, String, bool)>) {
        let mut ends: Vec<(f64, String, bool)> = ends
            .into_iter()
            .filter(|end| end.0.is_finite())
            .map(|(y, name, strong)| (self.locate([0.0, y])[1] - 2.5, name, strong))
            .collect();
        ends.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut floor = self.chart.height - 5.5;
        for (rank, (y, name, strong)) in ends.iter().enumerate() {
            let y = y.max((ends.len() - 1 - rank) as f64 * (LINE - 0.5)).min(floor);
            self.put([self.frame[2] + 3.0, y], Anchor::Start, *strong, name);
            floor = y - (LINE - 0.5);
        }
    }

    pub fn finish(self) -> Chart {
        self.chart
    }

    pub fn block(self) -> Block {
        Block::Chart(self.chart)
    }
}

fn rounded(points: f64) -> f32 {
    ((points * 10.0).round() / 10.0) as f32
}
