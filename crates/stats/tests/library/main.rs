mod against_r;
mod classical;
mod irt;
mod naive_irt;

#[track_caller]
pub fn assert_near(ours: impl Into<Option<f64>>, expected: f64, tolerance: f64) {
    let ours = ours.into().expect("it should be available");
    assert!(
        (ours - expected).abs() <= tolerance * expected.abs(),
        "{ours} for {expected}"
    );
}
