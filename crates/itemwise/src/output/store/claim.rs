//! An output folder serves one input, and one run at a time.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;

use exam::{Diagnostic, Place};
use serde::{Deserialize, Serialize};
use wording::problem::OutputProblem;

use crate::disk::names::STATE;
use crate::error::Error;

pub(crate) const OWNER: &str = "owner.json";

#[derive(Serialize, Deserialize)]
pub(crate) struct Owner {
    format: u32,
    input: String,
}

pub(crate) struct Claim {
    pub lock: File,
    /// To be saved, where the folder had none.
    pub new_owner: Option<Owner>,
}

pub(crate) fn unusable(root: &Path, error: io::Error) -> Diagnostic {
    Place::file(root.to_string_lossy()).has(OutputProblem::FolderUnusable {
        error: error.to_string(),
    })
}

impl Claim {
    pub fn take(root: &Path, input: &Path) -> Result<Self, Error> {
        let (place, state) = (Place::file(root.to_string_lossy()), root.join(STATE));
        if dunce::canonicalize(root).is_ok_and(|root| input.starts_with(root)) {
            return Err(place.has(OutputProblem::InputInsideOutput).into());
        }
        let owner = Owner {
            format: 1,
            input: input.to_string_lossy().into(),
        };
        let recorded = || serde_json::from_slice::<Owner>(&fs::read(state.join(OWNER)).ok()?).ok();
        let is_ours = || match recorded() {
            Some(found) if found.input != owner.input => {
                Err(place.has(OutputProblem::FolderOfOtherInput { input: found.input }))
            }
            found => Ok(found.is_some()),
        };
        // Asked before anything is written, and again once no other run can change the answer.
        is_ours()?;
        let open = |()| {
            File::options()
                .create(true)
                .truncate(false)
                .write(true)
                .open(state.join("lock"))
        };
        let lock = fs::create_dir_all(&state)
            .and_then(open)
            .map_err(|error| unusable(root, error))?;
        match lock.try_lock() {
            Ok(()) => Ok(Self {
                lock,
                new_owner: (!is_ours()?).then_some(owner),
            }),
            Err(TryLockError::WouldBlock) => {
                let problem = place.has(OutputProblem::FolderInUse);
                Err(Error::Busy(problem))
            }
            Err(TryLockError::Error(error)) => Err(unusable(root, error).into()),
        }
    }
}
