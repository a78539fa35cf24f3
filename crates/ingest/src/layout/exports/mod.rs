//! The exports of learning platforms and scanners, each of which is known by its header.

pub(crate) mod amc;
pub(crate) mod blackboard;
pub(crate) mod brightspace;
pub(crate) mod canvas;
pub(crate) mod export;
pub(crate) mod forms;
pub(crate) mod gradescope;
pub(crate) mod kahoot;
pub(crate) mod keyed_rows;
pub(crate) mod moodle;
pub(crate) mod offline_quiz;
pub(crate) mod r_exams;
pub(crate) mod zipgrade;
