//! The comments that pop up over the cells of an xlsx file.

use std::io::{BufReader, Cursor};

use quick_xml::events::Event;
use zip::ZipArchive;

#[derive(Clone)]
pub(crate) struct Comment {
    /// Such as `F2`, on any of the sheets.
    pub cell: String,
    pub text: String,
}

/// None for any other kind of file. The file has already been read as a table, and so is within the
/// limits.
pub(crate) fn comments(bytes: &[u8]) -> Vec<Comment> {
    const MOST: usize = 2000;
    let Some(Ok(mut package)) = bytes
        .starts_with(b"PK")
        .then(|| ZipArchive::new(Cursor::new(bytes)))
    else {
        return Vec::new();
    };
    let mut comments: Vec<Comment> = Vec::new();
    for index in 0..package.len() {
        let Ok(part) = package.by_index(index) else {
            continue;
        };
        if !part
            .name()
            .is_ok_and(|name| name.starts_with("xl/comments"))
        {
            continue;
        }
        let (mut reader, mut buffer, mut is_inside) = (
            quick_xml::Reader::from_reader(BufReader::new(part)),
            Vec::new(),
            false,
        );
        while comments.len() <= MOST {
            match reader.read_event_into(&mut buffer) {
                Ok(Event::Start(element)) if element.local_name().as_ref() == "comment" => {
                    let cell = super::ods_survey::attribute(&element, "ref").unwrap_or_default();
                    comments.push(Comment {
                        cell,
                        text: String::new(),
                    });
                    is_inside = true;
                }
                Ok(Event::Text(text)) if is_inside => comments
                    .iter_mut()
                    .rev()
                    .take(1)
                    .for_each(|last| last.text.push_str(&text)),
                Ok(Event::Eof) | Err(_) => break,
                Ok(_) => {}
            }
            buffer.clear();
        }
    }
    comments
}
