use mylib::prelude::*;
use mylib::*;

mod answer {
    use super::*;
    pub fn of(values: &[u64]) -> u64 {
        let mut best = 0;
        values.windows(2).for_each(|pair| _ = chmax!(best, max(pair[0], 20) - min(pair[1], 20)));
        best
    }
}

fn main() {
    show!(answer::of(&numbers()));
}
