//! The park as a graph, whose edges are the sides between free squares.

pub mod area;
pub mod components;
pub mod pieces;
pub mod sides;
