//! The vocabulary that the other crates share. A [`Test`] is a [`Paper`] of [`Item`]s, the
//! [`Responses`] of its [`Sitting`]s, and the [`Provenance`] of both.

mod diagnostic;
mod figure;
mod hold;
mod ids;
mod item;
pub mod names;
mod option_set;
mod panel;
mod paper;
mod place;
mod plan;
mod private;
mod provenance;
mod responses;
pub mod safe_csv;
mod set_aside;
mod sitting;
mod student_key;
mod test;

pub use wording::problem::Severity;

pub use diagnostic::{Choice, Diagnostic};
pub use figure::Figure;
pub use hold::Hold;
pub use ids::{ItemId, SittingId};
pub use item::{
    Answer, Award, Code, Item, Key, Kind, Marking, Options, PartCredit, Printing, Response, Role,
    Unstated, Usage, Visibility,
};
pub use option_set::OptionSet;
pub use panel::{Panel, Rated};
pub use paper::{Paper, PointsFrom};
pub use place::{Cell, Place};
pub use plan::{Axis, Part, Plan, Purpose, Reason};
pub use private::{FEWEST_SHOWN, Private, Quote};
pub use provenance::{KeyTableShape, Provenance, Source, SourceKind};
pub use responses::{Adjustment, Answers, Attribute, Person, Replaced, Responses, VersionFit};
pub use set_aside::{Aside, SetAside};
pub use sitting::{Contact, Sequence, Sitting, Status};
pub use student_key::StudentKey;
pub use test::{Inconsistency, Test};

/// Short strings, of which a large test has millions, stored without an allocation.
pub type Text = compact_str::CompactString;
