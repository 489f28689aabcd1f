// It lies in a package, but is none of its programs.
use std::io::BufRead;

mod grid {
    pub struct Grid<T>(pub Vec<Vec<T>>);
}

fn main() {
    let rows = std::io::stdin().lock().lines().map(|line| line.unwrap().into_bytes());
    println!("{}", grid::Grid(rows.collect()).0.concat().len());
}
