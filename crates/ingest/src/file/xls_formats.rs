//! The number formats of an xls workbook's cells, which calamine does not give.

use std::io::{Cursor, Read};

use rustc_hash::FxHashMap;

use super::number_format::TellingFormat;

// The records of the BIFF8 format that bear on this.
const FORMULA: u16 = 0x0006;
const END_OF_SHEET: u16 = 0x000a;
const SHEET: u16 = 0x0085;
const SEVERAL_SHORT_NUMBERS: u16 = 0x00bd;
const STYLE: u16 = 0x00e0;
const NUMBER: u16 = 0x0203;
const SHORT_NUMBER: u16 = 0x027e;
const FORMAT: u16 = 0x041e;

#[derive(Default)]
pub(super) struct XlsFormats {
    stream: Vec<u8>,
    /// By the style's index.
    styles: Vec<Option<TellingFormat>>,
    /// Where each sheet's records start, by its name.
    sheets: FxHashMap<String, usize>,
}

impl XlsFormats {
    /// `None` if the file is not as expected; calamine then says what is wrong with it.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let mut stream = Vec::new();
        let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).ok()?;
        file.open_stream("Workbook")
            .ok()?
            .take(bytes.len() as u64)
            .read_to_end(&mut stream)
            .ok()?;
        let (mut codes, mut formats) = (FxHashMap::default(), Self::default());
        for (kind, data) in records(&stream) {
            match kind {
                FORMAT => drop(codes.insert(
                    word(data, 0)?,
                    string(data.get(4..)?, word(data, 2)?.into())?,
                )),
                STYLE => {
                    let id = word(data, 2)?;
                    let code = codes
                        .get(&id)
                        .map(String::as_str)
                        .or(ssfmt::format_code_from_id(id.into()));
                    formats.styles.push(code.and_then(TellingFormat::parse));
                }
                SHEET => {
                    let start = u32::from_le_bytes(*data.first_chunk()?) as usize;
                    formats
                        .sheets
                        .insert(string(data.get(7..)?, usize::from(*data.get(6)?))?, start);
                }
                _ => {}
            }
        }
        Some(Self { stream, ..formats })
    }

    /// The row, column and format of each number on a sheet that has a telling format.
    pub fn of_sheet(&self, name: &str) -> impl Iterator<Item = ((u32, u32), &TellingFormat)> {
        let sheet = self
            .sheets
            .get(name)
            .and_then(|&start| self.stream.get(start..))
            .unwrap_or_default();
        records(sheet).flat_map(move |(kind, data)| {
            let cells = match kind {
                NUMBER | SHORT_NUMBER | FORMULA => 1,
                SEVERAL_SHORT_NUMBERS => data.len().saturating_sub(6) / 6,
                _ => 0,
            };
            (0..cells).filter_map(move |cell| {
                let format = self
                    .styles
                    .get(usize::from(word(data, 4 + 6 * cell)?))?
                    .as_ref()?;
                Some((
                    (
                        word(data, 0)?.into(),
                        u32::from(word(data, 2)?) + cell as u32,
                    ),
                    format,
                ))
            })
        })
    }
}

/// The kind and data of each record, up to the end of the first sheet in `stream`.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    std::iter::from_fn(move || {
        let (kind, length) = (word(stream, 0)?, usize::from(word(stream, 2)?));
        let data;
        (data, stream) = stream[4..].split_at_checked(length)?;
        (kind != END_OF_SHEET).then_some((kind, data))
    })
}

fn word(data: &[u8], offset: usize) -> Option<u16> {
    data.get(offset..)?
        .first_chunk()
        .copied()
        .map(u16::from_le_bytes)
}

/// The first byte says whether each of the characters has one byte or two.
fn string(data: &[u8], characters: usize) -> Option<String> {
    let (flags, text) = data.split_first()?;
    Some(match flags & 1 {
        0 => encoding_rs::mem::decode_latin1(text.get(..characters)?).into(),
        _ => encoding_rs::UTF_16LE
            .decode_without_bom_handling(text.get(..2 * characters)?)
            .0
            .into(),
    })
}
