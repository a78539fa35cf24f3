//! The tests of one folder, taken together.

use exam::{Diagnostic, Figure, Hold, Private};
use indexmap::IndexMap;
use scoring::{Method, PerMethod};
use serde::{Deserialize, Serialize};

use crate::anova::Anova;
use crate::guessing::Guessing;
use crate::irt::{Misfit, ModelName};
use crate::spread::Spread;
use crate::unavailable::Unavailable;
use crate::{Reliability, Schema};

/// What a course sets side by side for its tests.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Statistics {
    pub omitted: Figure,
    pub scores: IndexMap<Method, Spread>,
    pub reliability: IndexMap<Method, Reliability>,
    /// The CKM scores for all wrong and for all right.
    pub ckm_landmarks: Option<[f64; 2]>,
    pub misfit: IndexMap<ModelName, Option<Misfit>>,
    pub guessing_fits_better: Option<bool>,
    /// Whether the class is so small that the 3PL estimates lean on the priors. It is false if
    /// there are none.
    pub leans_on_priors: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Course {
    pub schema: Schema,
    pub course: String,
    pub diagnostics: Vec<Diagnostic>,
    /// Inputs of the folder that could not be analysed.
    pub missing_tests: Vec<String>,
    pub tests: Vec<CourseTest>,
    /// Dichotomous, CKM, and elimination or formula.
    pub methods: Vec<Method>,
    pub anova: IndexMap<Method, Anova>,
    pub guessing: Option<Guessing>,
    pub marks: Option<CourseMarks>,
    pub unavailable: Vec<Unavailable>,
    pub students: Vec<CourseStudent>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct CourseTest {
    pub id: String,
    pub students: usize,
    pub items: usize,
    /// Whether its students are matched with the other tests'.
    pub combined: bool,
    pub in_anova: bool,
    #[serde(flatten)]
    pub statistics: Statistics,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct CourseStudent {
    pub id: Private,
    pub name: Private,
    /// In the order of the course's tests; `None` where the student did not sit.
    pub tests: Vec<Option<TestResult>>,
    /// The places in `tests` of those from which the student is excused.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub excused: Vec<usize>,
    /// Whether the student sat every test of the ANOVA.
    pub in_anova: bool,
    pub mark: Figure,
    pub passed: Option<bool>,
    pub grade: Option<String>,
    pub withheld: Option<Hold>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TestResult {
    pub mark: Figure,
    pub out_of: Figure,
    pub withheld: Option<Hold>,
    #[serde(serialize_with = "by_name", deserialize_with = "from_names")]
    pub scores: PerMethod<Figure>,
}

impl TestResult {
    /// The mark as a share, or the dichotomous score while that is withheld.
    pub fn share(&self) -> f64 {
        Figure::from(self.mark.or_nan() / self.out_of.or_nan())
            .get()
            .unwrap_or(self.scores[Method::Dichotomous].or_nan())
    }
}

fn by_name<S: serde::Serializer>(
    scores: &PerMethod<Figure>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(
        Method::ALL
            .into_iter()
            .map(|method| (method, scores[method]))
            .filter(|(_, score)| score.is_some()),
    )
}

fn from_names<'de, D: serde::Deserializer<'de>>(
    deserializer: D,
) -> Result<PerMethod<Figure>, D::Error> {
    let scores = IndexMap::<Method, Figure>::deserialize(deserializer)?;
    Ok(PerMethod::from_fn(|method| {
        scores.get(&method).copied().unwrap_or_default()
    }))
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CourseMarks {
    pub out_of: f64,
    pub best: Option<usize>,
    /// Each test's name and weight.
    pub weights: Vec<(String, f64)>,
    /// As shares.
    pub spread: Spread,
    pub pass_rate: Figure,
    pub withheld: usize,
}

impl Course {
    /// Reads a course's JSON. It is `None` for any other JSON.
    ///
    /// # Errors
    ///
    /// If it has another version of the schema, or has been damaged.
    pub fn from_json(bytes: &[u8]) -> serde_json::Result<Option<Self>> {
        crate::schema::read(bytes, "course")
    }
}

impl CourseStudent {
    pub fn score(&self, test: usize, method: Method) -> Figure {
        self.tests[test]
            .as_ref()
            .map_or(Figure::NONE, |result| result.scores[method])
    }
}
