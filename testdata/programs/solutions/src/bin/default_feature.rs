use gcd::gcd;

fn main() {
    let a = mylib::numbers();
    #[cfg(all(feature = "wide", not(feature = "local")))]
    println!("{} {}", mylib::wide::lcm(a[0], a[1]), gcd(a[0], a[1]));
    println!("{} {}", cfg!(feature = "wide"), cfg!(feature = "local"));
}
