//! Simulated classes. Nothing here is a real student's, and the same seed gives the same class.

mod class;
pub mod dressed;
mod files;
pub mod finals;
pub mod layouts;
mod teaching;

pub use class::Class;
pub use files::{csv, delimited, formatted_workbook, save, xlsx};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::StandardNormal;
pub use teaching::bank;

pub type Random = ChaCha8Rng;
pub type Rows = Vec<Vec<String>>;
pub const OPTIONS: usize = 4;

pub fn random(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

pub fn normal(random: &mut Random) -> f64 {
    random.sample(StandardNormal)
}

pub fn abilities(random: &mut Random, students: usize) -> Vec<f64> {
    (0..students).map(|_| normal(random)).collect()
}

pub fn letter(option: u8) -> String {
    char::from(b'A' + option).into()
}

pub fn id(student: usize) -> String {
    format!("S{:05}", 10_007 + 3 * student)
}

/// A row from anything that prints.
#[macro_export]
macro_rules! row {
    ($($cell:expr),* $(; $rest:expr)?) => {
        [$($cell.to_string()),*]
            .into_iter()
            $(.chain($rest.into_iter().map(|cell| cell.to_string())))?
            .collect::<Vec<String>>()
    };
}
