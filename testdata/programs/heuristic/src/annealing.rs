use crate::Move;

pub fn best_move() -> Move {
    let xorshift = |x: &u64| Some((x ^ x << 7) ^ (x ^ x << 7) >> 9);
    Move::Swap(std::iter::successors(Some(1), xorshift).nth(100).unwrap() as usize % 1000)
}
