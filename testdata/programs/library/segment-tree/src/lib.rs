pub use monoid::{self, Monoid, Number};

pub struct SegmentTree<M>(Vec<Number>, std::marker::PhantomData<M>);

impl<M: Monoid> SegmentTree<M> {
    pub fn new(leaves: Vec<Number>) -> Self {
        let mut nodes = [vec![M::IDENTITY; leaves.len()], leaves].concat();
        for node in (1..nodes.len() / 2).rev() {
            nodes[node] = M::combine(nodes[2 * node], nodes[2 * node + 1]);
        }
        Self(nodes, Default::default())
    }

    pub fn fold(&self, start: usize, end: usize) -> Number {
        let (mut start, mut end, mut total) = (start + self.0.len() / 2, end + self.0.len() / 2, M::IDENTITY);
        while start < end {
            if start % 2 == 1 { total = M::combine(total, self.0[start]); }
            if end % 2 == 1 { total = M::combine(total, self.0[end - 1]); }
            (start, end) = (start.div_ceil(2), end / 2);
        }
        total
    }
}
