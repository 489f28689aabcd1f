//! Pictures: an SVG still or a page of one case, and the pages of a run and of a comparison.
//!
//! | Module | Job |
//! |---|---|
//! | `reading` | An answer as far as it can be played |
//! | `still` | The SVG |
//! | `replay`, `document` | One case packed for a page, and what every page has |
//! | `overview`, `replays` | The layout of a page of many cases, and which replays fit in it |
//! | `run_page`, `comparison_page` | What those two pages say |
//! | `script/` | What runs in the browser; read `types.js` first |

mod comparison_page;
mod document;
mod overview;
mod reading;
mod replay;
mod replays;
mod run_page;
mod still;

pub use comparison_page::comparison_page;
pub use replays::REPLAY_BYTES;
pub use run_page::run_page;

use crate::Fault;
use grid_core::Draw;
use maud::html;
use reading::Reading;

/// An input, with an answer as far as it is legal.
pub struct Picture<'a, P: Draw> {
    title: String,
    input: &'a P::Input,
    reading: Reading,
}

impl<'a, P: Draw> Picture<'a, P> {
    /// `answer`, if there is one, is what [`read_answer`](crate::read_answer) gave.
    pub fn new(title: &str, input: &'a P::Input, answer: Option<Result<String, Fault>>) -> Self {
        Picture {
            title: format!("{}: {title}", P::NAME),
            input,
            reading: Reading::new::<P>(input, answer),
        }
    }

    /// Why the answer is illegal, if it is. Of a broken rule and unreadable text, it is the earlier.
    pub fn fault(&self) -> Option<&Fault> {
        self.reading.fault()
    }

    /// A still, as an SVG document.
    pub fn svg(&self) -> String {
        still::svg(self)
    }

    /// One HTML page that plays the answer, and needs nothing else.
    pub fn html(&self) -> String {
        let body = html! { div.stage { p { "Loading. The page needs JavaScript." } } };
        let start = include_str!("script/case_page.js");
        document::document(&self.title, body, &[replay::pack(self, None, "")], P::PLAYER, &[start])
    }
}
