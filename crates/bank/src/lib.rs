//! The teaching loop: a bank of questions, what earlier tests showed about each, and new papers.

pub mod advice;
pub mod answer_book;
pub mod draw;
pub mod history;
pub mod history_report;
pub mod paper;
mod questions;
pub mod uses;
pub mod versions;

pub use questions::{Bank, Question};
