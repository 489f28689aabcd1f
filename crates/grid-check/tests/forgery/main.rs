//! Certificates that are optimised to fool the checker, on inputs whose optimum brute force knows.
//!
//! A *forger* writes a certificate from a tree of choices. It follows the grammar, but is free to break the
//! conditions of the proofs. Hill climbing then changes the choices so as to lower the checked bound, which
//! must never fall below the optimum.

mod climbing;
mod mountain;
mod park;

/// A count, and then the items.
fn list<T: std::fmt::Display>(items: &[T]) -> String {
    items.iter().fold(items.len().to_string(), |text, item| format!("{text} {item}"))
}
