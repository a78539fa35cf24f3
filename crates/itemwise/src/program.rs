//! The name and version with which outputs are stamped.

pub const PROGRAM: &str = concat!("itemwise ", env!("CARGO_PKG_VERSION"));
