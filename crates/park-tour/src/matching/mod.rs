//! Routes relaxed to perfect matchings, and prices that close the gap between the two. Read the modules in this
//! order.
//!
//! | Module | Job |
//! |---|---|
//! | `port`, `gadgets` | The vertices and the edges of the matching problem |
//! | `prices` | Cuts against stray pieces, and why they keep the bound true |
//! | `window`, `sweep` | The priced problem on some squares, and many of those in a row |
//! | `flaws` | Where a matching promises more than it gives |
//! | `free_border` | Windows whose bounds add up |

pub mod flaws;
pub mod free_border;
pub mod gadgets;
pub mod port;
pub mod prices;
pub mod sweep;
pub mod window;
