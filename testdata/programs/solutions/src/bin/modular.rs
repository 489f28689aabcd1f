use mylib;
use mylib::modint::Modulus;

mylib::modulus!(Prime = 10_007);

fn main() {
    println!("{}", Prime::product(&::mylib::numbers()));
}
