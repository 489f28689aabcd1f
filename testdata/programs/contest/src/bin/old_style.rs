#[macro_use]
extern crate lazy_static;
#[macro_use]
extern crate maplit;

lazy_static! {
    static ref FACTORIALS: Vec<u64> = (1..10).scan(1, |product, i| { *product *= i; Some(*product) }).collect();
}

fn main() {
    proconio::input!(n: usize, m: usize);
    println!("{:?}", btreemap! { n => FACTORIALS[n], m => FACTORIALS[m] });
}
