//! The students who should have sat: who is missing, who is a stranger, and what each is called.

use exam::{Attribute, Diagnostic, Person, Sitting, Test, Text};
use rustc_hash::FxHashMap;

use crate::headed_table::HeadedTable;
use crate::people::{self, People};
use crate::table::Table;
use crate::words::{fold, slug};
use crate::{InputFile, attribute};

pub struct Roster {
    pub people: Vec<Person>,
    /// Each person's email; empty where there is none.
    pub emails: Vec<Text>,
    attributes: Vec<Attribute>,
    /// `None` for a spelling that two people share.
    by_spelling: FxHashMap<Text, Option<usize>>,
}

/// The ways to know a person, best first. A spreadsheet may have dropped an ID's leading zeros.
fn spellings(person: &Sitting) -> Vec<Text> {
    let contact = person.contact.as_deref().cloned().unwrap_or_default();
    let mut spellings: Vec<Text> = [&person.id, &contact.email, &contact.username]
        .into_iter()
        .filter(|text| !text.is_empty())
        .map(|text| fold(text))
        .collect();
    spellings.extend(person.id.parse::<u64>().ok().map(|number| format!("#{number}").into()));
    spellings
}

impl Roster {
    pub fn read(file: &InputFile) -> Result<Self, Diagnostic> {
        let table: Table = HeadedTable::first_table(file)?;
        let header =
            table.top_rows().find(|&row| table.row(row).any(|heading| people::is_person_heading(&slug(heading))));
        let header = header.ok_or_else(|| {
            table.place.error(
                "The roster has no column of students.",
                "Head one column student. Others may be name, email, and groups such as gender.",
            )
        })?;
        let columns = People::find(&table, header, 0..table.width());
        let mut roster =
            Self { people: Vec::new(), emails: Vec::new(), attributes: Vec::new(), by_spelling: FxHashMap::default() };
        let mut rows = Vec::new();
        for row in header + 1..table.height() {
            let person = columns.sitting(&table, row)?;
            let listed = roster
                .by_spelling
                .get(&fold(&person.id))
                .copied()
                .flatten()
                .is_some_and(|index| fold(&roster.people[index].id) == fold(&person.id));
            if person.id.is_empty() || listed {
                continue;
            }
            let index = rows.len();
            for spelling in spellings(&person).into_iter().chain([fold(&person.name)]) {
                roster
                    .by_spelling
                    .entry(spelling)
                    .and_modify(|found| *found = found.filter(|&other| other == index))
                    .or_insert(Some(index));
            }
            rows.push(row);
            roster.emails.push(person.contact.map(|contact| contact.email).unwrap_or_default());
            roster.people.push(Person { id: person.id, name: person.name });
        }
        let others = (0..table.width()).filter(|&column| columns.columns().all(|taken| taken != column));
        roster.attributes = others.filter_map(|column| attribute::read(&table, header, column, &rows)).collect();
        Ok(roster)
    }

    pub(crate) fn apply(self, test: &mut Test) {
        let find = |sitting: &Sitting| {
            spellings(sitting).iter().find_map(|spelling| self.by_spelling.get(spelling).copied()?)
        };
        let found: Vec<Option<usize>> = test.sittings.iter().map(find).collect();
        let mut present = vec![false; self.people.len()];
        for (sitting, &index) in test.sittings.iter_mut().zip(&found) {
            let Some(index) = index else {
                test.unregistered.push(sitting.label());
                continue;
            };
            present[index] = true;
            let person = &self.people[index];
            if sitting.id != person.id {
                let known_as = std::mem::replace(&mut sitting.id, person.id.clone());
                // An ID that only lost its zeros is no platform's identifier.
                if known_as.trim_start_matches('0') != person.id.trim_start_matches('0') {
                    sitting.contact_mut().platform_id = known_as;
                }
            }
            if sitting.name.is_empty() {
                sitting.name = person.name.clone();
            }
            if !self.emails[index].is_empty() && sitting.contact_mut().email.is_empty() {
                sitting.contact_mut().email = self.emails[index].clone();
            }
        }
        test.unregistered.sort();
        test.unregistered.dedup();
        for attribute in self.attributes {
            if test.attributes.iter().all(|own| slug(&own.name) != slug(&attribute.name)) {
                let codes = found.iter().map(|index| index.map_or(0, |index| attribute.codes[index])).collect();
                test.attributes.push(Attribute { codes, ..attribute });
            }
        }
        test.missing =
            self.people.into_iter().zip(present).filter(|(_, present)| !present).map(|(person, _)| person).collect();
    }
}
