//! How a command ended.

use std::process::ExitCode;

use itemwise::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Done,
    /// Some input could not be analysed, and the rest was.
    Incomplete,
    /// Nothing was written.
    Refused,
    /// Another run holds the output folder.
    Busy,
}

impl From<&Error> for Status {
    fn from(error: &Error) -> Self {
        match error {
            Error::Refused(_) => Self::Refused,
            Error::Incomplete(_) => Self::Incomplete,
            Error::Busy(_) => Self::Busy,
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(match status {
            Status::Done => 0,
            Status::Incomplete => 1,
            Status::Refused => 2,
            Status::Busy => 75,
        })
    }
}
