// verification-helper: PROBLEM https://example.com/pairs
fn main() {
    println!("{}", brute_force::coprime_pairs(&mylib::numbers()));
}
