//! The hot loop, for the workspace's benchmarks. Not part of the API.

use crate::Input;
use crate::relaxation::{components::BridgelessComponents, ports::Ports};
use perfect_matching::Graph;

/// The matching problem of the largest component.
pub fn port_graph(input: &Input) -> impl Graph + use<> {
    let BridgelessComponents { open, mut components } = BridgelessComponents::new(input);
    Ports::new(&open, &open, components.swap_remove(0))
}
