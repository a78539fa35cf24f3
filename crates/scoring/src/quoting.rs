//! Which of an item's options and keys a shared report may print.

use exam::{Answer, FEWEST_SHOWN, Key, Marking, Quote};

use crate::judged::JudgedItem;

impl JudgedItem<'_> {
    /// An export that lists no options does not tell them from typed answers. Words that many
    /// students gave alike are nobody's own.
    fn is_open(&self, option: usize) -> bool {
        let chose_it =
            |answer: &Answer| matches!(answer, Answer::Chosen(chosen) if chosen.contains(option));
        let givers = self
            .responses()
            .iter()
            .zip(&self.counts)
            .filter(|(response, _)| chose_it(&response.answer));
        !self.item.unstated.options.contains(option)
            || givers.map(|(_, count)| count).sum::<usize>() >= FEWEST_SHOWN
    }

    pub fn quote_option(&self, option: usize) -> Quote {
        Quote::new(&self.item.options.labels()[option], self.is_open(option))
    }

    pub fn is_open_key(&self, key: &Key) -> bool {
        match key {
            Key::AnyOf(options) | Key::Exactly(options) => {
                options.iter().all(|option| self.is_open(option))
            }
            Key::Written(answers) => !answers
                .iter()
                .any(|answer| self.item.unstated.answers.contains(answer)),
            Key::Number { .. } | Key::Unknown | Key::Everyone | Key::Dropped => true,
        }
    }

    pub fn quote_marking(&self, marking: &Marking) -> Quote {
        Quote::new(
            self.item.marking_text(marking),
            self.is_open_key(&marking.key),
        )
    }
}
