//! The numbers for the bound in `graph`: a y for each port, and odd sets of ports, each with a z ≥ 0.
//!
//! The sets are nested, so they form a tree. Its root, set 0, holds every port and has no price.
//!
//! | The proof assumes that | Enforced by |
//! |---|---|
//! | z ≥ 0 | `Reader::price` |
//! | The sets are nested | The format, in which a port has one home and a set has one earlier parent |
//! | Each set is odd | "a set has an even number of ports" |

use crate::reader::{Reader, Result};

pub struct Duals {
    pub y: Vec<i64>,
    /// For each port, the smallest set that holds it.
    pub home: Vec<usize>,
    /// Each comes after its parent.
    pub sets: Vec<Set>,
}

#[derive(Default)]
pub struct Set {
    /// The smallest set round this one.
    pub parent: usize,
    pub z: i64,
    /// The z of this set and of all those round it.
    z_round: i64,
    /// The top of its path in a heavy-light decomposition of the tree.
    top: usize,
}

impl Duals {
    pub fn read(reader: &mut Reader, ports: usize) -> Result<Duals> {
        reader.keyword(&["duals"])?;
        let mut duals = Duals { y: Vec::new(), home: Vec::new(), sets: vec![Set::default()] };
        let Duals { y, home, sets } = &mut duals;
        for set in 1..=reader.below(ports / 2 + 1)? {
            let (parent, z) = (reader.below(set)?, reader.price()?);
            sets.push(Set { parent, z, z_round: sets[parent].z_round + z, top: set });
        }
        let mut sizes = vec![0; sets.len()];
        for port in 0..ports {
            y.push(reader.number()?);
            home.push(reader.below(sets.len())?);
            sizes[home[port]] += 1;
        }
        for set in (1..sets.len()).rev() {
            reader.require(sizes[set] % 2 == 1, "a set has an even number of ports")?;
            sizes[sets[set].parent] += sizes[set];
        }
        for set in 1..sets.len() {
            if 2 * sizes[set] > sizes[sets[set].parent] {
                sets[set].top = sets[sets[set].parent].top;
            }
        }
        Ok(duals)
    }

    /// The z of the sets that hold this port.
    pub fn z_round(&self, port: usize) -> i64 {
        self.sets[self.home[port]].z_round
    }

    /// The z of the sets that hold exactly one of these two ports.
    pub fn z_between(&self, port: usize, other: usize) -> i64 {
        // This climbs to the smallest set that holds both. The later of two tops is not round the other.
        let (sets, mut a, mut b) = (&self.sets, self.home[port], self.home[other]);
        while sets[a].top != sets[b].top {
            let later = if sets[a].top > sets[b].top { &mut a } else { &mut b };
            *later = sets[sets[*later].top].parent;
        }
        self.z_round(port) + self.z_round(other) - 2 * sets[a.min(b)].z_round
    }
}
