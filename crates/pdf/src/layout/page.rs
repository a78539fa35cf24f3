//! The measures of the page, in points. The templates' `style.typ` has the same width.

pub(super) const WIDTH: f64 = 492.0;
/// Of each of two blocks side by side.
pub(super) const HALF_WIDTH: f64 = 236.0;
