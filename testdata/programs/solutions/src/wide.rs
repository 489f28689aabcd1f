pub fn lcm(a: u64, b: u64) -> u128 {
    u128::from(a / gcd::gcd(a, b)) * u128::from(b)
}
