const WEIGHTS: &str = std::include_str!("../../../input.txt");

fn main() {
    println!("{:?} at {}", WEIGHTS.lines().nth(1), WEIGHTS.len());
}
