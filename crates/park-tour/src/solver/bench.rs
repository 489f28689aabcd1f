//! The hot loop, for the workspace's benchmarks. Not part of the API.

use crate::Input;
use crate::relaxation::{components::BridgelessComponents, ports::Ports};
use perfect_matching::{Graph, SignedGraph};

/// Before any price is set, no weight is negative.
struct Unpriced(Ports);

impl Graph for Unpriced {
    fn vertex_count(&self) -> usize {
        self.0.signed_vertex_count()
    }

    #[inline]
    fn edges(&self, port: u32) -> impl Iterator<Item = (u32, u32)> {
        self.0.signed_edges(port).map(|(other, weight)| (other, weight as u32))
    }
}

/// The matching problem of the largest component.
pub fn port_graph(input: &Input) -> impl Graph + use<> {
    let BridgelessComponents { open, mut components } = BridgelessComponents::new(input);
    Unpriced(Ports::closed(&open, &open, components.swap_remove(0)))
}
