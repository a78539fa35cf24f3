//! What people call the rows and columns of a table, as space-separated slugs.

use crate::words::is_one_of;

pub(crate) const QUESTION_STEMS: &str = "q qu question item i frage aufgabe pregunta vraag answer response ans";

pub(crate) const KEY: &str = "key keys answerkey answerskey keyanswer keyanswers correct correctanswer correctanswers \
                              correctresponse correctresponses correctoption rightanswer rightanswers masterkey \
                              correctedkey newkey revisedkey solution solutions sleutel losung losungen schlussel \
                              clave corrige respuestacorrecta";

pub(crate) const OPTIONS: &str =
    "options numberofoptions noofoptions noptions choices numberofchoices alternatives optionen opciones";

pub(crate) const POINTS: &str = "points point pts marks weight weights value worth maxscore maxmark maxpoints \
                                 maxmarks pointspossible possiblepoints punkte gewicht puntos";

pub(crate) const TOPIC: &str = "topic topics category concept domain thema tema theme";

pub(crate) const ITEM: &str = "item items itemid itemno itemnumber question questions questionid questionno \
                               questionnumber questionidentifier q qno frage pregunta vraag";

pub(crate) const ANSWER: &str = "answer answers response responses choice correctedanswer newanswer antwort antworten \
                                 respuesta respuestas reponse reponses";

pub(crate) const VERSION: &str = "version testversion examversion keyversion paperversion form formcode testform \
                                  testformcode examform booklet variant toetsversie versie vragenreeks fassung";

pub(crate) const REASON: &str = "reason reasons why comment comments note notes";

/// Whether a heading names a result, such as a total, which is never an item.
pub(crate) fn is_result(slug: &str) -> bool {
    const RESULTS: &str = "sum score scores mark marks points grade result results percent percentage pct correct \
                           ncorrect numbercorrect incorrect wrong rawscore finalscore finalmark finalgrade \
                           lettergrade pass passed passfail rank mean average summe gesamt punkte note nota";
    let is_total = slug.strip_prefix("total").or(slug.strip_suffix("total")).is_some_and(|rest| rest.len() < 10);
    is_total || is_one_of(slug.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches("outof"), RESULTS)
}
