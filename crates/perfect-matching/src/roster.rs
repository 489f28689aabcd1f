//! Lists of the nodes in each tree.

use crate::state::NONE;

/// Many stacks in one arena, as most trees are tiny and an allocation each would dominate.
pub(crate) struct Roster {
    tops: Vec<u32>,
    /// A node, and the entry below it.
    entries: Vec<(u32, u32)>,
    /// The top of the stack of unused entries.
    spare: u32,
}

impl Roster {
    pub fn new() -> Roster {
        Roster { tops: Vec::new(), entries: Vec::new(), spare: NONE }
    }

    pub fn trees(&self) -> u32 {
        self.tops.len() as u32
    }

    pub fn add_tree(&mut self) -> u32 {
        self.tops.push(NONE);
        self.trees() - 1
    }

    #[inline]
    pub fn push(&mut self, tree: u32, node: u32) {
        if self.spare == NONE {
            self.spare = self.entries.len() as u32;
            self.entries.push((NONE, NONE));
        }
        let below = std::mem::replace(&mut self.tops[tree as usize], self.spare);
        self.spare = std::mem::replace(&mut self.entries[self.spare as usize], (node, below)).1;
    }

    #[inline]
    pub fn pop(&mut self, tree: u32) -> Option<u32> {
        let top = &mut self.tops[tree as usize];
        let (node, below) = self.entries.get_mut(*top as usize)?;
        (*top, *below, self.spare) = (*below, self.spare, *top);
        Some(*node)
    }
}
