use heuristic::{Rng, noisy};

fn main() {
    let board: mountain::Input = "3 2\n1 2".parse().unwrap();
    let answer = mountain::solve(&board);
    println!("{:?} {}", mountain::score(&board, &answer), noisy(&mut Rng::new(1), 5));
}
