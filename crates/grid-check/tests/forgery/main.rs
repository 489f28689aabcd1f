//! Certificates that are optimised to fool the checker, on inputs whose optimum brute force knows.
//!
//! A *forger* writes a certificate from a tree of choices. It follows the grammar, but is free to break the
//! conditions of the proofs. Hill climbing then changes the choices so as to lower the checked bound, which
//! must never fall below the optimum.

mod climbing;
mod mountain;
mod park;

use std::fmt::{Display, Write};

/// A count, and then the items.
fn list<T: Display>(items: &[T]) -> String {
    let mut text = items.len().to_string();
    items.iter().for_each(|item| write!(text, " {item}").unwrap());
    text
}
