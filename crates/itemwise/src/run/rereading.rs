//! What a later stage needs of a test: from its records, or else from its files again.

use analysis::Analysis;
use analysis::summary::Standing;
use exam::{Diagnostic, Place, Test};
use marking::Scripts;
use results::reading::Origin;
use serde::{Deserialize, Serialize};
use wording::problem::InputProblem;

use super::context::{Run, course_name, has_neighbours};
use super::outputs::Basis;
use super::record::{Processed, TestRecord};
use crate::input::discover::Unit;
use crate::input::load::{Inputs, Loaded};
use crate::input::settings::Resolved;
use crate::output::store::Record;
use crate::program::PROGRAM;

/// What a course needs of a test's students.
#[derive(Serialize, Deserialize)]
pub(crate) struct Standings {
    /// Of the job that made them.
    pub fingerprint: String,
    pub standings: Vec<Standing>,
}

impl Record for Standings {
    const KIND: &str = "standings";
}

pub(crate) fn basis(run: &Run<'_>, unit: &Unit, inputs: &Inputs<'_>) -> Basis {
    let folder = &run.plan.folders[unit.folder];
    let mut parts = vec![
        run.plan.name.clone(),
        folder.output.clone(),
        unit.output_name.clone(),
        has_neighbours(run, unit).to_string(),
    ];
    parts.extend(inputs.ingredients().into_values());
    for (_, settings) in &inputs.settings {
        parts.push(run.house_styles.get(settings).fingerprint.clone());
    }
    Basis::new(parts, inputs.readers)
}

/// Each test's standings: as recorded, or made again if that record is lost or damaged.
pub fn standings(run: &Run<'_>, unit: &Processed<'_>) -> Result<Vec<Vec<Standing>>, Diagnostic> {
    let (outputs, mut rereading) = (&unit.record.outputs, Rereading::new(run, unit));
    let of_test = |test: &TestRecord| {
        if let Some(recorded) = run
            .store
            .recall::<Standings>(&test.path)
            .filter(|recorded| recorded.fingerprint == outputs.fingerprint)
        {
            return Ok(recorded.standings);
        }
        let remade = Standings {
            fingerprint: outputs.fingerprint.clone(),
            standings: rereading.analyse(test)?.standings(),
        };
        run.announce(outputs.shelf(run.store).remember(&test.path, &remade).err());
        Ok(remade.standings)
    };
    unit.record.tests.iter().map(of_test).collect()
}

/// Reads a unit again for a later stage, once however many of its tests are asked for.
pub struct Rereading<'a> {
    run: &'a Run<'a>,
    unit: &'a Processed<'a>,
    tests: Vec<Loaded>,
}

impl<'a> Rereading<'a> {
    pub fn new(run: &'a Run<'a>, unit: &'a Processed<'a>) -> Self {
        Self {
            run,
            unit,
            tests: Vec::new(),
        }
    }

    pub fn analyse(&mut self, test: &TestRecord) -> Result<Analysis, Diagnostic> {
        let (run, unit) = (self.run, self.unit.unit);
        let changed = || Place::file(&unit.id).has(InputProblem::ChangedDuringRun);
        if self.tests.is_empty() {
            let inputs = Inputs::read(run.plan, unit)?;
            if basis(run, unit, &inputs).fingerprint != self.unit.record.outputs.fingerprint {
                return Err(changed());
            }
            self.tests = inputs.into_tests()?;
        }
        let position = self
            .tests
            .iter()
            .position(|loaded| loaded.name == test.name)
            .ok_or_else(changed)?;
        let loaded = self.tests.swap_remove(position);
        Ok(analyse(
            run,
            unit,
            loaded.test.map_err(|_| changed())?,
            &loaded.settings,
        ))
    }
}

pub(crate) fn analyse(run: &Run<'_>, unit: &Unit, test: Test, settings: &Resolved) -> Analysis {
    let origin = Origin {
        course: course_name(run, &run.plan.folders[unit.folder].id),
        program: PROGRAM.into(),
        settings: settings.lines.clone(),
    };
    analysis::analyse(
        Scripts::new(test, settings.values.policy()),
        &settings.values.statistics(),
        origin,
    )
}
