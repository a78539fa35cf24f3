//! What is ambiguous is asked, and each setting that is offered gives the marks of its own reading.

use crate::plan::{plain, sheet, with};
use crate::{Input, input};

const MARKS: &str = "101=5 102=4 103=3 104=2 105=3";
const KEYED: &str = "id,Q1,Q2,Q3,Q4,Q5\nKEY,A,B,C,D,A";

/// Nobody has a mark at first, and `expected` are the marks after pasting each of the lines
/// offered.
#[track_caller]
fn offers(quiz: Input, expected: &[&str]) {
    let diagnostics = match quiz.read("quiz.csv") {
        Ok(marked) => {
            assert!(
                marked.lines.iter().all(|line| !line.mark.is_some()),
                "there are marks before it is settled"
            );
            marked.diagnostics
        }
        Err(problems) => problems,
    };
    let pasted = diagnostics
        .iter()
        .flat_map(|diagnostic| diagnostic.choices())
        .map(|choice| quiz.clone().set(choice.setting.reveal()).marks());
    assert_eq!(pasted.collect::<Vec<_>>(), expected);
}

#[test]
fn a_column_that_may_be_an_item_is_asked_about() {
    offers(
        input(with(
            "id,Q1,Q2,Q3,Q4,Q5,Section\nKEY,A,B,C,D,A,A",
            ["A", "A", "B", "B", "B"],
        )),
        &["101=6 102=5 103=3 104=2 105=3", MARKS],
    );
    let numbers = ["7", "4", "7", "0", "2"];
    let marked = "101=12 102=8 103=10 104=2 105=5";
    offers(
        input(with("id,Q1,Q2,Q3,Q4,Q5,Exam\nKEY,A,B,C,D,A,7", numbers)),
        &["101=6 102=4 103=4 104=2 105=3", marked, MARKS],
    );
    for heading in ["Q6", "Essay", "Last term (20)"] {
        offers(
            input(with(
                &format!("id,Q1,Q2,Q3,Q4,Q5,{heading}\nKEY,A,B,C,D,A,"),
                numbers,
            )),
            &[marked, MARKS],
        );
    }
    offers(
        input("id,repeat,Q1,Q2,Q3\ns1,0,1,1,0\ns2,1,0,1,1\ns3,0,1,0,0\n"),
        &["s1=2 s2=3 s3=1", "s1=2 s2=2 s3=1"],
    );
    offers(
        input(with(
            "id,Q1,Q2,Q3,Q4,Q5,Q6\nKEY,A,B,C,D,A,",
            ["A", "B", "C", "A", "B"],
        )),
        &[MARKS],
    );
    offers(
        input("id,Q1,Q2,Q3\ns1,1,0,2\ns2,0,3,1\ns3,2,2,0\n"),
        &["s1=3 s2=4 s3=4"],
    );
}

#[test]
fn a_row_that_may_be_the_key_or_the_points_is_asked_about() {
    offers(
        input(plain(&format!("{KEYED}\nUzito,1,1,2,2,3"))),
        &["101=9 102=6 103=4 104=3 105=6", MARKS],
    );
    offers(
        input(plain(&format!("All questions: 2 marks each\n{KEYED}"))),
        &[MARKS],
    );
    let named = sheet(
        "name,Q1,Q2,Q3,Q4,Q5\nMrs Birch,A,B,C,D,A",
        "{name},{answers}",
        [""; 5],
    );
    offers(
        input(named),
        &["Ada Oak=5 Bo Elm=4 Cy Ash=3 Di Fir=2 Ed Yew=3"],
    );
    offers(
        input(plain(&format!("{KEYED}\nAlso,,C,,,"))),
        &[&format!("Also=0 {MARKS}")],
    );
    offers(
        input(plain(&format!(
            ",I (1 punto c/u),,,II (2 puntos c/u)\n{KEYED}"
        ))),
        &[MARKS],
    );
    offers(
        input(plain(&format!(
            ",Part I (4 points),,,Part II (4 points)\n{KEYED}"
        ))),
        &[MARKS],
    );
    assert_eq!(
        input(plain(&format!(
            ",Part I (3 points),,,Part II (2 points)\n{KEYED}"
        )))
        .marks(),
        MARKS
    );
    let example = "No.,id,Q1,Q2,Q3,Q4,Q5\n,KEY,A,B,C,D,A\ne.g.,123,A,A,A,A,B";
    offers(
        input(sheet(example, "{n},{id},{answers}", [""; 5])),
        &[&format!("123=1 {MARKS}"), MARKS],
    );
    let scored = "name,Q1,Q2,Q3,Q4,Q5\nAda Oak,1,0,1,1,0\nBo Elm,0,0,1,1,0\nCy Ash,1,1,0,0,1\nDi \
         Fir,1,0,0,0,0\nUpeo,1,1,1,1,1\n";
    let marks = "Ada Oak=3 Bo Elm=2 Cy Ash=3 Di Fir=1";
    offers(input(scored), &[&format!("{marks} Upeo=5"), marks]);
    let second_key =
        plain(KEYED) + "Majibu B,D,A,B,B,C\n106,D,A,B,B,C\n107,D,A,B,A,C\n108,D,A,C,B,C\n";
    input(second_key).is_refused(&["A8", "another version's key"]);
}

#[test]
fn a_rule_that_is_given_only_in_words_is_asked_about() {
    offers(
        input(plain(&format!("Marking: +1 correct; -0.25 wrong\n{KEYED}"))),
        &[MARKS],
    );
    let cancelled = input(plain(KEYED) + "\nQ5 cancelled - do not count\n");
    offers(cancelled.clone(), &[MARKS]);
    assert_eq!(
        cancelled.key("item,key\nQ5,DROP\n").marks(),
        "101=4 102=4 103=3 104=2 105=2"
    );
    assert_eq!(
        input(plain(&format!(
            "Term 2024-25: no wrong answers cancelled\n{KEYED}"
        )))
        .marks(),
        MARKS
    );
    for note in [
        "Aufgabe 4 wird nicht gewertet",
        "Soal no 4 dianulir",
        "Q4: A also accepted",
        "Questions 3-5 count double",
    ] {
        offers(input(plain(&format!("{note}\n{KEYED}"))), &[MARKS]);
    }
    for title in [
        "Questions 1-5 are on cells",
        "Number of questions: 5 in all",
        "Chapter 4 quiz",
    ] {
        assert_eq!(
            input(plain(&format!("{title}\n{KEYED}"))).marks(),
            MARKS,
            "{title}"
        );
    }
    let written = with(
        "id,Q1,Q2,Q3,Q4,Q5,Insha\nKEY,A,B,C,D,A,",
        ["2", "7", "9", "0", "3"],
    );
    offers(input(written), &["101=7 102=11 103=12 104=2 105=6", MARKS]);
    let stacked = plain(KEYED) + "KEY,D,A,B,B,C\n106,D,A,B,B,C\n";
    input(stacked).is_refused(&["a sheet of its own"]);
}

#[test]
fn a_table_that_may_run_either_way_is_asked_about() {
    let text = "#,Ada Oak,Bo Elm,Cy Ash\n1,1,1,0\n2,1,0,0\n3,1,1,1\n4,0,1,0\n";
    offers(
        input(text),
        &["Ada Oak=3 Bo Elm=3 Cy Ash=1", "1=2 2=1 3=3 4=1"],
    );
}

#[test]
fn totals_that_say_something_else_are_asked_about() {
    let top = "id,Q1,Q2,Q3,Q4,Q5,Total\nKEY,A,B,C,D,A,";
    offers(input(with(top, ["8", "9", "4", "6", "3"])), &[MARKS]);
    offers(
        input(with(top, ["5", "3.75", "2.5", "1.25", "2.5"])),
        &["101=5 102=3.75 103=2.5 104=1.25 105=2.5", MARKS],
    );
    offers(
        input(with(&format!("{top}7"), ["7", "5", "3", "3", "4"])),
        &[MARKS],
    );
    let by_fours =
        with(top, ["20", "15", "10", "5", "10"]) + "106,A,B,C,D,,16\n107,A,B,,,,8\n108,B,,,,,-1\n";
    offers(
        input(by_fours),
        &[
            "101=20 102=15 103=10 104=5 105=10 106=16 107=8 108=-1",
            &format!("{MARKS} 106=4 107=2 108=0"),
        ],
    );
    let more = with(
        "id,Q1,Q2,Q3,Q4,Q5,Insha,Jumla\nKEY,A,B,C,D,A,,",
        ["7,12", "2,6", "9,12", "4,6", "1,4"],
    );
    offers(input(more), &["101=12 102=6 103=12 104=6 105=4", MARKS]);
    offers(
        input(with(
            "id,Q1,Q2,Q3,Q4,Q5,Extra,Total\nKEY,A,B,C,D,A,,",
            [",5", ",4", "1,4", ",2", ",3"],
        ))
        .set("omit_codes = [\"\"]"),
        &["101=5 102=4 103=4 104=2 105=3", MARKS],
    );
}

#[test]
fn a_key_for_more_items_than_there_are_is_asked_about() {
    let key = "1,A\n2,B\n3,C\n4,D\n5,A\n6,A\n7,A\n8,A\n";
    offers(input(plain("id,1,2,3,4,5")).key(key), &[MARKS]);
}

#[test]
fn the_key_table_that_is_offered_gives_the_marks_once_filled_in() {
    let text = sheet(
        "student,座號,性別代碼,第1題,第2題,第3題,第4題,第5題",
        "{id},{n},{x},{answers}",
        ["1", "2", "1", "2", "2"],
    );
    let answers = ingest::InputFile::new("quiz.csv".into(), text.clone().into());
    let sheet = ingest::open(answers, None, |_| false).unwrap().remove(0);
    let refusal = sheet
        .read("quiz".into(), &Default::default(), &Default::default())
        .unwrap_err();
    let keys = ["key", "A", "B", "C", "D", "A"];
    let offered = refusal.blank_key_table.unwrap();
    let filled: String = offered
        .lines()
        .zip(keys)
        .map(|(line, key)| line.replacen(",,", &format!(",{key},"), 1) + "\n")
        .collect();
    assert_eq!(
        (
            offered.lines().count(),
            input(text).key(&filled).marks().as_str()
        ),
        (6, MARKS)
    );
}

#[test]
fn a_code_waits_for_its_meaning_only_where_that_matters() {
    let quiz = input("id,Q1,Q2,Q3\nKEY,A,B,C\ns1,A,G,C\ns2,F,B,C\ns3,A,B,E\n").set("options = 4");
    assert_eq!(quiz.marks(), "s1=2 s2=2 s3=2");
    let penalised = quiz.set("scoring = { wrong = -0.5 }");
    assert_eq!(penalised.marks(), "s1= s2= s3=1.5");
    assert_eq!(
        penalised
            .set("omit_codes = [\"G\"]\nwrong_codes = [\"F\"]")
            .marks(),
        "s1=2 s2=1.5 s3=1.5"
    );
    let erasing = input("id,Q1,Q2\nKEY,A,D\nOPTIONS,2,4\ns1,D,D\ns2,A,C\n")
        .set("omit_codes = [\"D\"]\nscoring = { wrong = -0.5 }");
    assert_eq!(erasing.marks(), "s1=1 s2=0.5");
}

#[test]
fn settings_state_any_part_of_the_plan() {
    let text = "junk,x,y,z\nb,p,q,r,s,t,u,v,w\nk1,,A,A,B,C,9,,\nk2,,B,C,A,B,9,,\nw,,,1,2,3,9,,\n\
         71,Ada,A,A,B,C,4,6,A\n72,Bo,B,C,A,A,0,3,B\n73,Cy,A,D,D,D,1,0,C\n";
    let settings = "header_row = 2\nkey_row = [3, 4]\npoints_row = 5\nignore_rows = \"8:8\"\nid_column = \
         \"A\"\nname_column = \"p\"\nversion_column = \"q\"\nitem_columns = \"r:t\"\ntotal_column \
         = \"H\"\nignore_columns = [\"u\", \"I:I\"]";
    let quiz = input(text).set(settings);
    assert_eq!(
        (
            quiz.marks().as_str(),
            quiz.analysed().results.students[1].name.reveal()
        ),
        ("71=6 72=3", "Bo")
    );
    let turned = "x,71,72\nA,A,B\nB,B,B\nC,C,A\n";
    assert_eq!(
        input(turned)
            .set(
                "students_in = \"columns\"\nheader_row = 0\nkey_row = \"A\"\nid_column = 1\n\
                 item_columns = \"2:4\""
            )
            .marks(),
        "71=3 72=1"
    );
    input(plain(KEYED))
        .set("id_column = \"Kod\"")
        .is_refused(&["id_column names a column", "\"Kod\""]);
}

#[test]
fn keys_are_read_in_every_shape_and_no_row_of_one_is_lost() {
    let quiz = input(plain("id,Q1,Q2,Q3,Q4,Q5"));
    for key in [
        "A,B,C,D,A\n",
        "key\nA\nB\nC\nD\nA\n",
        "ABCDA\n",
        "1. A\n2. B\n3. C\n4. D\n5. A\n",
        "Swali,Jibu\n1,A\n2,B\n3,C\n4,D\n5,A\n",
        "q1,A\nq2,B\nq3,C\nq4,D\nq5,\"['A', 'E']\"\n",
        "Q1,Q2,Q3,Q4,Q5\nA,B,C,D,A\n",
        "Spring exam\nitem,key,chapter\n1,A,1\n2,B,1\n3,C,2\n4,D,2\n5,A,3\n6,,3\nTotal,,\n",
        "question text,A,B,key\nWhy?,x,y,A\nHow?,x,y,B\nWho?,x,y,C\nWhen?,x,y,D\nWhere?,x,y,A\n",
        "item,old key,new key\n1,A,A\n2,C,B\n3,C,C\n4,D,D\n5,A,A\n",
    ] {
        assert_eq!(quiz.clone().key(key).marks(), MARKS, "{key}");
    }
    for (key, says) in [
        ("A,B,C,D\n", "4 keys"),
        (
            "item,key,Also accept\n1,A\n2,B,C\n3,C\n4,D\n5,A\n",
            "keys or points",
        ),
        (
            "item,key,Uzito\n1,A,1\n2,B,2\n3,C,1\n4,D,2\n5,A,1\n",
            "keys or points",
        ),
        (
            "Swali,Jibu,Uzito\n1,A,1\n2,B,2\n3,C,1\n4,D,2\n5,A,1\n",
            "Nothing says what this column",
        ),
        (
            ",Q1,Q2,Q3,Q4,Q5\nKEY,A,B,C,D,A\nUzito,1,2,1,2,1\n",
            "Nothing says what this row",
        ),
        (
            "item,key,item,key\n1,A,4,D\n2,B,5,A\n3,C\n",
            "two columns of keys",
        ),
        (
            "item,key\n1,A\n2,B\n3,C\n4,D\n5,A\n\"2,C\"\n",
            "this one cell",
        ),
    ] {
        quiz.clone().key(key).is_refused(&[says]);
    }
}
