//! Which columns say who a student is.

use exam::{Diagnostic, Sitting, Text};

use crate::damage;
use crate::table::Table;
use crate::words::{self, is_one_of, slug};

/// Best first.
const NUMBER: &str = "studentid studentno studentnumber studentnr studentnum studentcode idnumber idno sisid \
                      sisuserid orgdefinedid sid registration registrationno registrationnumber regno candidate \
                      candidateid candidateno candidatenumber examnumber roll rollno rollnumber matric matricno \
                      matricnumber matriculationnumber matrikelnummer matrikelnr idnummer studentennummer \
                      studentnummer numerodeid numerodidentification numeroetudiant matricula learnerid examinee \
                      examineeid personid participantid zipgradeid customid externalid externalref id student \
                      students learner pupil person participant";
const USERNAME: &str =
    "username userid user login account netid anmeldename benutzername nombredeusuario nomdutilisateur";
const EMAIL: &str = "email emailaddress mail studentemail emailadresse direcciondecorreo correo correoelectronico \
                     adressedecourriel courriel adresseemail adressedemessagerie";
const FIRST_NAME: &str = "firstname studentfirstname givenname forename vorname prenom nombre voornaam";
const LAST_NAME: &str =
    "lastname studentlastname surname familyname nachname nomdefamille apellidos apellido nom achternaam";
const NAME: &str = "name studentname fullname candidatename names naam yourname yourfullname whatisyourname \
                    whatisyourfullname nameandsurname";
/// What a scanner calls the image, which is all that some of them give.
const IMAGE: &str = "filename fileid dateiname nomdufichier nombredearchivo nomefile";

pub(crate) fn is_person_heading(slug: &str) -> bool {
    [NUMBER, USERNAME, EMAIL, FIRST_NAME, LAST_NAME, NAME, IMAGE].iter().any(|words| is_one_of(slug, words))
}

/// A form may ask in a sentence: "What is your student number?".
pub(crate) fn asks_for_id(slug: &str) -> bool {
    slug.len() < 50
        && ["studentid", "studentnumber", "studentno", "idnumber", "candidatenumber", "matri", "rollnumber", "yourid"]
            .iter()
            .any(|words| slug.contains(words))
}

#[derive(Clone, Debug, Default)]
pub(crate) struct People {
    /// Columns that can identify a student, best first.
    pub ids: Vec<usize>,
    /// An ID that a scanner wrote with a column for each digit.
    digits: Vec<usize>,
    names: Vec<usize>,
    email: Option<usize>,
    username: Option<usize>,
    /// Whether a blank ID may be made up for by the next best column, as on a learning platform.
    pub falls_back: bool,
}

impl People {
    /// Looks among `columns` of the `header` row.
    pub fn find(table: &Table, header: usize, columns: impl IntoIterator<Item = usize>) -> Self {
        let has_values = |column: usize| (header + 1..table.height()).any(|row| !is_nobody(table.text(row, column)));
        let headings: Vec<(usize, String)> =
            columns.into_iter().map(|column| (column, slug(table.text(header, column)))).collect();
        let all = |words: &str| -> Vec<usize> {
            let headed = |word| headings.iter().filter(move |(_, slug)| slug == word).map(|&(column, _)| column);
            words.split(' ').flat_map(headed).filter(|&column| has_values(column)).collect()
        };
        let first = |words: &str| all(words).first().copied();

        let mut ids = all(NUMBER);
        if ids.is_empty() {
            ids.extend(
                headings
                    .iter()
                    .find(|(column, slug)| asks_for_id(slug) && has_values(*column))
                    .map(|&(column, _)| column),
            );
        }
        let (email, username) = (first(EMAIL), first(USERNAME));
        let is_digit = |(_, slug): &&(usize, String)| {
            words::numbered(slug).is_some_and(|(stem, _)| {
                is_one_of(stem.trim_end_matches("digit"), "id idd idid studentid studentidd roll")
            })
        };
        let digits: Vec<usize> = headings.iter().filter(is_digit).map(|&(column, _)| column).collect();
        let mut names: Vec<usize> = match (first(FIRST_NAME), first(LAST_NAME), first(NAME)) {
            (Some(given), family, whole) => [Some(given), family.or(whole)].into_iter().flatten().collect(),
            (None, family, whole) => whole.or(family).into_iter().collect(),
        };
        ids.extend(username.into_iter().chain(email));
        // An "ID" that only counts the rows yields to anything that identifies.
        let counts_rows = |column: usize| {
            (header + 1..table.height())
                .filter_map(|row| table.text(row, column).parse::<usize>().ok())
                .eq(1..table.height() - header)
        };
        if ids.len() > 1 && slug(table.text(header, ids[0])) == "id" && counts_rows(ids[0]) {
            ids.rotate_left(1);
        }
        if names.is_empty() {
            names.extend(ids.iter().skip(1).find(|&&column| slug(table.text(header, column)) == "student"));
        }
        if ids.is_empty() && names.is_empty() {
            ids.extend(first(IMAGE));
        }
        Self {
            ids,
            digits: if digits.len() > 1 { digits } else { Vec::new() },
            names,
            email,
            username,
            falls_back: false,
        }
    }

    /// In a platform's export, among the `usual` columns unless they have been moved.
    pub fn on_a_platform(table: &Table, header: usize, usual: impl IntoIterator<Item = usize>) -> Self {
        let found = Some(Self::find(table, header, usual)).filter(|people| !people.is_empty());
        // The first column of a form numbers its responses.
        Self { falls_back: true, ..found.unwrap_or_else(|| Self::find(table, header, 1..table.width())) }
    }

    pub fn is_empty(&self) -> bool {
        self.columns().next().is_none()
    }

    pub fn columns(&self) -> impl Iterator<Item = usize> {
        self.ids.iter().chain(&self.names).chain(&self.digits).copied()
    }

    /// The heading of the column that gives the IDs.
    pub fn heading(&self, table: &Table, header: usize) -> String {
        match (self.ids.first().map(|&column| table.text(header, column)), self.names.is_empty()) {
            (Some(heading), _) if !heading.is_empty() && self.digits.is_empty() => heading.into(),
            (None, false) => "name".into(),
            _ => "student".into(),
        }
    }

    pub fn sitting(&self, table: &Table, row: usize) -> Result<Sitting, Diagnostic> {
        let text = |column: usize| Some(table.text(row, column)).filter(|text| !is_nobody(text));
        let mut sitting = Sitting { row: table.row_number(row), ..Sitting::default() };
        for &column in &self.names {
            damage::check_not_swallowed(table, row, column)?;
            let part = table.text(row, column);
            sitting.name.extend([if sitting.name.is_empty() || part.is_empty() { "" } else { " " }, part]);
        }
        let tried = if self.falls_back { self.ids.len() } else { 1 };
        sitting.id = match self.ids.iter().take(tried).find(|&&column| text(column).is_some()) {
            _ if !self.digits.is_empty() => {
                self.digits.iter().map(|&column| text(column).unwrap_or("_")).collect::<Text>().trim_matches('_').into()
            }
            Some(&column) => id(table, row, column)?,
            None if self.ids.is_empty() || self.falls_back => words::tidy(&sitting.name),
            None => Text::default(),
        };
        if let Some(email) = self.email.and_then(text) {
            sitting.contact_mut().email = email.into();
        }
        if let Some(username) = self.username.and_then(text) {
            sitting.contact_mut().username = username.into();
        }
        Ok(sitting)
    }
}

pub(crate) fn is_nobody(text: &str) -> bool {
    matches!(text, "" | "-" | "--" | "NA" | "anonymous" | "anonym" | "anónimo" | "anonyme")
}

/// The ID in a cell, unless a spreadsheet has destroyed it.
pub(crate) fn id(table: &Table, row: usize, column: usize) -> Result<Text, Diagnostic> {
    let text = table.text(row, column);
    damage::check_code(table, row, column)?;
    // 17.0 and ="0017" and '0017 are what a whole number becomes on its way through other programs.
    let unwrapped = [
        text.strip_suffix(".0"),
        text.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')),
        text.strip_prefix('\''),
    ];
    Ok(unwrapped.into_iter().flatten().find(|digits| words::is_digits(digits)).unwrap_or(text).into())
}
