use mylib::{chmax, numbers, show};

fn main() {
    let mut best = 0;
    let records = numbers().into_iter().filter(|&value| chmax!(best, value)).count();
    show!((records, best));
}
