pub fn coprime_pairs(values: &[u64]) -> usize {
    values.iter().flat_map(|&a| values.iter().filter(move |&&b| gcd::gcd(a, b) == 1)).count() / 2
}
