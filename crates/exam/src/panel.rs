//! What a standard-setting panel said of each item.

use crate::Figure;

#[derive(Clone, Debug, Default)]
pub struct Panel {
    /// The headings of the judges' columns.
    pub judges: Vec<String>,
    /// One for each item of the test.
    pub items: Vec<Rated>,
}

#[derive(Clone, Debug, Default)]
pub struct Rated {
    /// For each judge, the share of the points that a student who just passes would earn.
    pub ratings: Vec<Figure>,
    /// Whether some judge has neither rated it nor abstained.
    pub lacks_a_rating: bool,
    /// Its cell of Ebel's grid.
    pub category: Option<String>,
}

impl Rated {
    /// Over the judges who rated it.
    pub fn mean(&self) -> Option<f64> {
        let given: Vec<f64> = self
            .ratings
            .iter()
            .filter_map(|rating| rating.get())
            .collect();
        (!given.is_empty()).then(|| given.iter().sum::<f64>() / given.len() as f64)
    }
}
