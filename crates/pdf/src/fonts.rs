//! The embedded family has Latin, Greek and Cyrillic. The system's fonts are scanned only for a
//! document that needs more, which keeps most runs quick and the same on every machine.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use typst::foundations::Bytes;
use typst::text::Font;
use typst_kit::fonts::FontStore;

static EMBEDDED: LazyLock<FontStore> = LazyLock::new(embedded);

static WITH_SYSTEM: LazyLock<FontStore> = LazyLock::new(|| {
    let mut store = embedded();
    let mut system: Vec<_> = typst_kit::fonts::system().collect();
    // typst takes the first of equally good fallbacks: let that be a sans, whatever the disk's
    // order.
    system.sort_by_cached_key(|(font, info)| {
        (!info.family.contains("Sans"), font.path.clone(), font.index)
    });
    store.extend(
        system
            .into_iter()
            .filter(|(_, info)| info.family != "Inter"),
    );
    store
});

fn embedded() -> FontStore {
    let mut store = FontStore::new();
    store.extend(
        templates::FONTS
            .into_iter()
            .filter_map(|bytes| Font::new(Bytes::new(bytes), 0))
            .map(|font| (font.clone(), font.info().clone())),
    );
    store
}

/// The fonts to set these texts with, and the characters that even they lack.
pub(crate) fn for_text<'a>(
    texts: impl IntoIterator<Item = &'a str>,
    wants_system: bool,
) -> (&'static FontStore, Vec<char>) {
    let lacks = |store: &FontStore, c: char| {
        !(0..)
            .map_while(|index| store.book().info(index))
            .any(|info| info.coverage.contains(c.into()))
    };
    let unusual: BTreeSet<char> = texts
        .into_iter()
        .flat_map(str::chars)
        .filter(|c| {
            !c.is_ascii() && !matches!(c, '\u{200b}'..='\u{200f}' | '\u{2066}'..='\u{2069}')
        })
        .collect();
    if !wants_system && !unusual.iter().any(|&c| lacks(&EMBEDDED, c)) {
        return (&EMBEDDED, Vec::new());
    }
    (
        &WITH_SYSTEM,
        unusual
            .into_iter()
            .filter(|&c| lacks(&WITH_SYSTEM, c))
            .collect(),
    )
}
