//! The hot loop, for the workspace's benchmarks. Not part of the API.

use crate::Input;
use crate::graph::components::BridgelessComponents;
use crate::matching::gadgets::PortGraph;
use perfect_matching::SignedGraph;

/// The matching problem of the largest component. It has no prices, so no weight is negative.
pub fn port_graph(input: &Input) -> impl SignedGraph + use<> {
    let BridgelessComponents { open, mut components } = BridgelessComponents::new(input);
    PortGraph::closed(&open, &open, components.swap_remove(0))
}
