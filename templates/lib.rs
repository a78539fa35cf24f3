//! The typst sources and fonts, embedded so that nothing is read from the source tree at run time.

/// By name. `main.typ` is the one that is compiled.
pub const SOURCES: [(&str, &str); 4] = [
    ("main.typ", include_str!("main.typ")),
    ("style.typ", include_str!("style.typ")),
    ("blocks.typ", include_str!("blocks.typ")),
    ("chart.typ", include_str!("chart.typ")),
];

pub const FONTS: [&[u8]; 2] = [
    include_bytes!("fonts/Inter-Regular.otf"),
    include_bytes!("fonts/Inter-SemiBold.otf"),
];
