//! The students who should have sat: who is missing, who is a stranger, and what each is called.

use exam::names::{is_same_name, names_disagree};
use exam::{Attribute, Diagnostic, Hold, Person, Provenance, Responses, Sitting, StudentKey, Text};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use wording::detail;
use wording::problem::CompanionProblem;

use crate::cell::vocabulary;
use crate::cell::words::slug;
use crate::draft::attribute;
use crate::file::headed_table::HeadedTable;
use crate::file::input_file::InputFile;
use crate::grid::table::Table;
use crate::people::People;

pub struct Roster {
    pub people: Vec<Person>,
    /// Each person's email; empty where there is none.
    pub emails: Vec<Text>,
    attributes: Vec<Attribute>,
    /// `None` for a spelling that two people share.
    by_spelling: FxHashMap<StudentKey, Option<usize>>,
    /// What in the file was not used.
    notes: Vec<Diagnostic>,
}

/// The ways to know a person, best first.
fn spellings(person: &Sitting) -> Vec<StudentKey> {
    let contact = person.contact.as_deref().cloned().unwrap_or_default();
    [&person.id, &contact.email, &contact.username]
        .into_iter()
        .filter(|text| !text.is_empty())
        .map(|text| StudentKey::of(text))
        .collect()
}

impl Roster {
    pub fn read(file: &InputFile) -> Result<Self, Diagnostic> {
        let mut notes = Vec::new();
        let table: Table = HeadedTable::first_table(file, &mut notes)?;
        let header = table.top_rows().find(|&row| {
            table
                .row(row)
                .any(|heading| vocabulary::is_person_heading(&slug(heading)))
        });
        let header =
            header.ok_or_else(|| table.place.has(CompanionProblem::RosterWithoutStudents))?;
        let columns = People::under(&table, header, 0..table.width());
        let mut roster = Self {
            people: Vec::new(),
            emails: Vec::new(),
            attributes: Vec::new(),
            by_spelling: FxHashMap::default(),
            notes,
        };
        let (mut rows, mut unused) = (Vec::new(), Vec::new());
        for row in header + 1..table.height() {
            let person = columns.sitting(&table, row)?;
            let key = StudentKey::of(&person.id);
            let earlier = roster.by_spelling.get(&key).copied().flatten();
            if person.id.is_empty()
                || earlier.is_some_and(|index| StudentKey::of(&roster.people[index].id) == key)
            {
                unused.push(row);
                continue;
            }
            let index = rows.len();
            for spelling in spellings(&person)
                .into_iter()
                .chain([StudentKey::of(&person.name)])
            {
                roster
                    .by_spelling
                    .entry(spelling)
                    .and_modify(|found| *found = found.filter(|&other| other == index))
                    .or_insert(Some(index));
            }
            rows.push(row);
            roster.emails.push(
                person
                    .contact
                    .map(|contact| contact.email)
                    .unwrap_or_default(),
            );
            roster.people.push(Person {
                id: person.id,
                name: person.name,
            });
        }
        let others =
            (0..table.width()).filter(|&column| columns.columns().all(|taken| taken != column));
        roster.attributes = others
            .filter_map(|column| attribute::read(&table, table.text(header, column), column, &rows))
            .collect();
        if let Some(&first) = unused.first() {
            roster.notes.push(
                table
                    .place_of(first, 0)
                    .has(CompanionProblem::RosterRowsUnused { rows: unused.len() }),
            );
        }
        Ok(roster)
    }

    pub(crate) fn apply(self, responses: &mut Responses, provenance: &mut Provenance) {
        let find = |sitting: &Sitting| {
            spellings(sitting)
                .iter()
                .find_map(|spelling| self.by_spelling.get(spelling).copied()?)
        };
        let mut found: Vec<Option<usize>> = responses.sittings.iter().map(find).collect();
        // A name is tried only where there is no ID to go by, since somebody who is not listed may
        // share it.
        let has_other_ids = found.iter().all(Option::is_none);
        let by_words = std::cell::LazyCell::new(|| {
            (0..self.people.len())
                .into_group_map_by(|&index| in_any_order(&self.people[index].name))
        });
        let by_name = |name: &str| {
            by_words
                .get(&in_any_order(name))?
                .iter()
                .copied()
                .exactly_one()
                .ok()
        };
        for (sitting, found) in responses
            .sittings
            .iter()
            .zip(&mut found)
            .filter(|(sitting, _)| !sitting.name.is_empty())
        {
            if found.is_none() && (has_other_ids || sitting.id.is_empty()) {
                *found = self
                    .by_spelling
                    .get(&StudentKey::of(&sitting.name))
                    .copied()
                    .flatten()
                    .or_else(|| by_name(&sitting.name));
            }
        }

        for (sitting, found) in responses.sittings.iter_mut().zip(&mut found) {
            let Some(by_id) = *found else { continue };
            let is_confirmed = !sitting.name.is_empty()
                && !self.people[by_id].name.is_empty()
                && is_same_name(&self.people[by_id].name, &sitting.name);
            if is_confirmed {
                continue;
            }
            let mut contacts = spellings(sitting).into_iter().skip(1);
            let by_contact =
                contacts.find_map(|spelling| self.by_spelling.get(&spelling).copied()?);
            let named = by_name(&sitting.name).filter(|_| !sitting.name.is_empty());
            match [by_contact, named].map(|person| person.filter(|&person| person != by_id)) {
                [None, None] => {}
                // The address and the name together outweigh the ID.
                [Some(one), Some(other)] if one == other => *found = Some(one),
                _ => {
                    sitting.id.clear();
                    sitting.hold = Some(Hold::DisputedId);
                    *found = None;
                }
            }
        }
        // Where the answers have the roster's kind of ID, one that differs from it is a slip and no
        // platform's own.
        let is_listed = |id: &Text| {
            let person = self.by_spelling.get(&StudentKey::of(id)).copied().flatten();
            person.is_some_and(|index| StudentKey::of(&self.people[index].id) == StudentKey::of(id))
        };
        let has_roster_ids = responses
            .sittings
            .iter()
            .filter(|sitting| is_listed(&sitting.id))
            .count()
            * 2
            > found.len();
        let mut corrected = Vec::new();
        let mut present = vec![false; self.people.len()];
        for (sitting, &index) in responses.sittings.iter_mut().zip(&found) {
            let is_someone_else = |&index: &usize| {
                let person = &self.people[index];
                has_roster_ids
                    && StudentKey::of(&person.id) != StudentKey::of(&sitting.id)
                    && names_disagree(&person.name, &sitting.name)
            };
            let Some(index) = index.filter(|index| !is_someone_else(index)) else {
                responses
                    .unregistered
                    .extend((sitting.hold != Some(Hold::DisputedId)).then(|| sitting.label()));
                continue;
            };
            present[index] = true;
            let person = &self.people[index];
            if sitting.id.is_empty() && has_other_ids {
                continue;
            }
            if sitting.id != person.id {
                let known_as = std::mem::replace(&mut sitting.id, person.id.clone());
                // An ID that is only spelt differently is no platform's identifier.
                let is_another =
                    !known_as.is_empty() && StudentKey::of(&known_as) != StudentKey::of(&person.id);
                if is_another && has_roster_ids {
                    corrected.push(detail::known_as(&known_as, &person.id));
                } else if is_another && sitting.contact_mut().platform_id.is_empty() {
                    sitting.contact_mut().platform_id = known_as;
                }
            }
            if sitting.name.is_empty() {
                sitting.name = person.name.clone();
            }
            if !self.emails[index].is_empty() {
                let contact = sitting.contact_mut();
                contact.roster_email = self.emails[index].clone();
                if contact.email.is_empty() {
                    contact.email = contact.roster_email.clone();
                }
            }
        }
        provenance.diagnostics.extend(self.notes);
        if !corrected.is_empty() {
            provenance.diagnostics.push(
                provenance
                    .place
                    .has(CompanionProblem::IdsCorrected {
                        ids: corrected.len(),
                    })
                    .naming(corrected),
            );
        }
        responses.unregistered.sort();
        responses.unregistered.dedup();
        for attribute in self.attributes {
            if responses
                .attributes
                .iter()
                .all(|own| slug(&own.name) != slug(&attribute.name))
            {
                let codes = found
                    .iter()
                    .map(|index| index.map_or(0, |index| attribute.codes[index]))
                    .collect();
                responses.attributes.push(Attribute { codes, ..attribute });
            }
        }
        responses.missing = self
            .people
            .into_iter()
            .zip(present)
            .filter(|(_, present)| !present)
            .map(|(person, _)| person)
            .collect();
    }
}

/// The words of a name, which are the same for "Hughes, Ethan" and "Ethan Hughes".
fn in_any_order(name: &str) -> Vec<StudentKey> {
    name.split([' ', ','])
        .filter(|word| !word.is_empty())
        .map(StudentKey::of)
        .sorted()
        .collect()
}
