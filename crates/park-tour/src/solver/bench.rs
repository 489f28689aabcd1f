//! The hot loop, for the workspace's benchmarks. Not part of the API.

use super::{ports::Ports, terrain::Terrain};
use crate::Input;
use perfect_matching::Graph;

/// The matching problem of the largest component.
pub fn port_graph(input: &Input) -> impl Graph + use<> {
    let Terrain { open, mut components } = Terrain::new(input);
    Ports::new(&open, &open, components.swap_remove(0))
}
