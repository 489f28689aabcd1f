use ac_library::*;
use itertools::*;
use proconio::marker::*;
use proconio::*;

fn main() {
    input! { n: usize, m: usize, _: [u8; n], edges: [(Usize1, Usize1, u32); m] }
    let mut sets = Dsu::new(n);
    let mut product = ModInt998244353::new(1);
    for (u, v, w) in edges.into_iter().sorted_by_key(|edge| edge.2) {
        if !sets.same(u, v) {
            sets.merge(u, v);
            product *= w;
        }
    }
    println!("{product}");
}
