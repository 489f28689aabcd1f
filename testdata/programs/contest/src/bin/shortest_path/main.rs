mod route;
use route::*;

fn main() {
    proconio::input! { n: usize, m: usize, _: [u8; n], edges: [(usize, usize, u32); m] }
    println!("{:?}", solve(n, &edges));
}
