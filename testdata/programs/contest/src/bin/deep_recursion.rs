#!/usr/bin/env rust-script
fn depth(n: u64) -> u64 {
    if n == 0 { 0 } else { 1 + std::hint::black_box(depth(n - 1)) }
}

fn main() {
    let solve = || println!("{}", depth(1_000_000));
    std::thread::Builder::new().stack_size(256 << 20).spawn(solve).unwrap().join().unwrap();
}

#[test]
fn sample() {
    cli_test_dir::TestDir::new("./a", "").cmd().expect_success();
}
