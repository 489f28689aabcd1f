#![allow(non_snake_case)]
use proconio::{fastout, input, marker::Usize1};

#[fastout]
fn main() {
    input! { N: usize, M: usize, A: [i64; N], E: [(Usize1, Usize1, i64); M], }
    for (u, v, w) in E {
        println!("{}", num_integer::gcd(A[u], A[v]) * w);
    }
}
