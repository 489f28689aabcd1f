extern crate rand as r;
use r::prelude::*;

fn main() {
    ::proconio::input! { n: usize, _: usize, mut a: [i32; n] }
    let mut rng = rand_pcg::Pcg64Mcg::new(42);
    a.shuffle(&mut rng);
    println!("{a:?} {}", rng.random_range(0..100));
}
