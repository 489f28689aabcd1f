//! The dual solution, which proves the lower bound and says what each edge would cost to use.

use crate::Matcher;
use crate::state::NONE;

/// The dual variable of a vertex or of a blossom, which is a set of an odd number of vertices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dual {
    /// Twice the variable, which makes it a whole number. A blossom's is positive.
    pub doubled: i64,
    /// The index of the smallest blossom round this one.
    pub parent: Option<u32>,
}

/// A solution of the dual linear program.
///
/// Every edge weighs at least the sum of the variables of its two ends and of the blossoms that it
/// leaves. A perfect matching leaves every blossom, so it weighs at least the sum of them all.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Duals {
    /// Per vertex.
    pub vertices: Vec<Dual>,
    /// A blossom comes after those round it.
    pub blossoms: Vec<Dual>,
}

impl Matcher {
    /// The proof of [`lower_bound`](Matcher::lower_bound). Takes linear time.
    ///
    /// ```
    /// let graph = vec![vec![(1, 7)], vec![(0, 7)]];
    /// let mut matcher = perfect_matching::Matcher::new(&graph);
    /// matcher.solve(&graph, |_| true);
    /// assert_eq!(matcher.duals().vertices.iter().map(|dual| dual.doubled).sum::<i64>(), 14);
    /// ```
    pub fn duals(&self) -> Duals {
        let state = &self.state;
        let mut vertices = vec![Dual::default(); state.vertices.len()];
        let mut blossoms = Vec::new();
        let mut pending = Vec::new();
        for (node, vertex) in (0..).zip(&state.vertices).filter(|(id, own)| own.leader == *id) {
            pending.push((node, vertex.blossom, None, 0));
            while let Some((leader, blossom, mut parent, sum_round_it)) = pending.pop() {
                let potential = state.potential(leader) - sum_round_it;
                if blossom == NONE {
                    vertices[leader as usize] = Dual { doubled: potential, parent };
                    continue;
                }
                let blossom = &state.blossoms[blossom as usize];
                let doubled = potential - blossom.zero_dual_at;
                if doubled > 0 {
                    blossoms.push(Dual { doubled, parent });
                    parent = Some(blossoms.len() as u32 - 1);
                }
                for child in &blossom.children {
                    pending.push((child.leader, child.blossom, parent, sum_round_it + doubled));
                }
            }
        }
        Duals { vertices, blossoms }
    }
}
