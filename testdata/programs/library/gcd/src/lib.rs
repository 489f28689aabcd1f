#![no_std]

pub fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { crate::gcd(b, a % b) }
}
