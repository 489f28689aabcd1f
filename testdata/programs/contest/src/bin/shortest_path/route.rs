use std::{cmp::Reverse, collections::BinaryHeap};

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct State(Reverse<u32>, usize);

pub fn solve(n: usize, edges: &[(usize, usize, u32)]) -> Vec<Option<u32>> {
    let (mut score, mut heap) = (vec![None; n + 1], BinaryHeap::from([State(Reverse(0), 1)]));
    while let Some(State(Reverse(cost), at)) = heap.pop() {
        if score[at].is_none() {
            score[at] = Some(cost);
            heap.extend(edges.iter().filter(|e| e.0 == at).map(|e| State(Reverse(cost + e.2), e.1)));
        }
    }
    score
}
