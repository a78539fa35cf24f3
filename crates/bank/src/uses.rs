//! One use of a question in a test.

use exam::Figure;
use results::findings::Flag;
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct Use {
    /// The result file.
    pub test: String,
    pub students: usize,
    pub key: String,
    pub difficulty: Figure,
    pub item_rest: Figure,
    pub flags: Vec<Flag>,
    pub suggested_key: Option<String>,
    /// Which test it was, counting from the oldest.
    #[serde(skip)]
    pub(crate) order: usize,
}
