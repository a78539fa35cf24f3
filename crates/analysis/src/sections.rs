//! How the class did in each section.

use marking::Marker;
use results::Student;
use results::standard::Section;
use stats::describe::Sums;

pub(crate) fn of_test(marker: &Marker<'_>, students: &[Student]) -> Vec<Section> {
    let class = marker.class();
    let describe = |(index, (section, points)): (usize, (&marking::Section<'_>, f64))| {
        let results = || students.iter().map(|student| student.sections[index]);
        let failed = results()
            .filter(|result| result.passed == Some(false))
            .count();
        Section {
            id: section.name.into(),
            items: class.counted_in(section.name).count(),
            points,
            weight: section.rule.weight,
            pass_mark: section.rule.pass_mark.map(|pass_mark| pass_mark.on(points)),
            mean: results()
                .filter_map(|result| result.share.get())
                .collect::<Sums>()
                .mean()
                .into(),
            failed: section.rule.pass_mark.map(|_| failed),
        }
    };
    class
        .sections
        .iter()
        .zip(marker.points_of_sections())
        .enumerate()
        .map(describe)
        .collect()
}
