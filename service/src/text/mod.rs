//! One revision of an open text, with its analysis.

mod reading;
mod utf16;

use self_cell::self_cell;

use crate::replies::Reply;
use crate::requests::Question;
use reading::Reading;
pub use reading::identify;

self_cell!(
    /// An analysis borrows its text, so the two are kept together.
    pub struct Text {
        owner: String,
        #[not_covariant]
        dependent: Reading,
    }
);

impl Text {
    pub fn read(text: String) -> Self {
        Self::new(text, |text| Reading::new(text))
    }

    pub fn answer(&self, question: Question) -> Reply {
        self.with_dependent(|text, reading| match question {
            Question::Check(setting) => Reply::Findings(reading.findings(setting)),
            Question::Needs(setting) => Reply::Needs(reading.needs(setting)),
            Question::Matrix => Reply::Grid(reading.matrix()),
            Question::Cell(setting) => Reply::Reasons(reading.cell(setting)),
            Question::Repair(setting) => Reply::Change(reading::repair(text, setting)),
            Question::Hover(setting, at) => Reply::Tip(reading.tip(setting, at)),
            Question::Complete(setting, at) => Reply::Offers(reading.offers(setting, at)),
        })
    }
}
