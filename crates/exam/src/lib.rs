//! The vocabulary that the other crates share: a [`Test`] has [`Item`]s and [`Sitting`]s, and each
//! item holds one code per sitting into its distinct [`Response`]s.

mod diagnostic;
mod figure;
mod hold;
mod item;
pub mod names;
mod option_set;
mod place;
mod plan;
mod private;
pub mod problem;
pub mod safe_csv;
mod set_aside;
mod sitting;
mod student_key;
mod test;
pub mod text;

pub use diagnostic::{Choice, Diagnostic, Severity};
pub use figure::Figure;
pub use hold::Hold;
pub use item::{
    Answer, Award, Code, Item, Key, Kind, Marking, Options, Printing, Response, Role, Unstated, Visibility,
};
pub use option_set::OptionSet;
pub use place::{Cell, Place};
pub use plan::{Axis, Part, Plan, Purpose, Reason};
pub use private::{Private, Quote};
pub use set_aside::{Aside, SetAside};
pub use sitting::{Contact, Sequence, Sitting, Status};
pub use student_key::StudentKey;
pub use test::{Adjustment, Attribute, KeyTableShape, Person, PointsFrom, Source, SourceKind, Test, VersionFit};

/// Short strings, of which a large test has millions, stored without an allocation.
pub type Text = compact_str::CompactString;
