//! Union-find.

/// Each set is named by its least member, which keeps row-major scans local in memory.
#[derive(Clone, Debug)]
pub struct DisjointSets(Vec<u32>);

impl DisjointSets {
    /// Each of the numbers below `members` is a set of its own.
    pub fn new(members: usize) -> Self {
        DisjointSets((0..members as u32).collect())
    }

    /// The name of the member's set.
    #[inline]
    pub fn find(&mut self, mut member: usize) -> usize {
        while self.0[member] as usize != member {
            self.0[member] = self.0[self.0[member] as usize];
            member = self.0[member] as usize;
        }
        member
    }

    /// Unites their sets. Returns false if the two were in one set already.
    #[inline]
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b)] = a.min(b) as u32;
        a != b
    }
}
