//! Takes memory in the way and the MiB that its arguments say, and then levels a mountain of one block.

use std::hint::black_box;

fn recurse(mib: usize) {
    let mut frame = [1u8; 1 << 20];
    black_box(&mut frame);
    if mib > 1 {
        recurse(mib - 1);
    }
    black_box(&frame);
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let mib: usize = arguments[2].parse().unwrap();
    match arguments[1].as_str() {
        "stack" => recurse(mib),
        "reserve" => drop(black_box(Vec::<u8>::with_capacity(mib << 20))),
        way => {
            let blocks: Vec<Vec<u8>> = (0..mib).map(|_| vec![1; 1 << 20]).collect();
            if way == "keep" {
                std::thread::sleep(std::time::Duration::MAX);
            }
            black_box(blocks);
        }
    }
    println!("1 1");
}
