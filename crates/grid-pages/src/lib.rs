//! Pictures: an SVG file or a page of one case, and the pages of a run and of a comparison.
//!
//! | Module | Job |
//! |---|---|
//! | `picture` | An answer as far as it can be played |
//! | `svg` | The SVG |
//! | `replay`, `document` | One case packed for a page, and what every page has |
//! | `overview`, `replays` | The layout of a page of many cases, and which replays fit in it |
//! | `run_page`, `comparison_page` | What those two pages say |
//! | `web/script/` | What runs in the browser; read `types.js` first |

mod comparison_page;
mod document;
mod overview;
mod picture;
mod replay;
mod replays;
mod run_page;
mod svg;

pub use comparison_page::comparison_page;
pub use picture::Picture;
pub use replay::case_page;
pub use replays::REPLAY_BYTES;
pub use run_page::run_page;
pub use svg::svg;
