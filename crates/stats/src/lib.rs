//! Numbers in, numbers out. Nothing here knows what an exam is, or what counts as good.
//!
//! A statistic that does not exist is `None`.

pub mod anova;
pub mod describe;
pub mod distribution;
pub mod interval;
pub mod irt;
pub mod key_evidence;
pub mod mantel_haenszel;
pub mod pairwise;
pub mod parallel;
pub mod reliability;
