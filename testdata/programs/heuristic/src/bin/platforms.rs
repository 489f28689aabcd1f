#[cfg_attr(all(atcoder, windows), path = "absent.rs")]
#[cfg(any(target_os = "redox", all(atcoder, windows)))]
mod clock;

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "popcnt")]
unsafe fn ones(bits: u64) -> u32 {
    ::std::arch::x86_64::_popcnt64(bits as i64) as u32
}

#[cfg(not(target_arch = "x86_64"))]
unsafe fn ones(bits: u64) -> u32 {
    bits.count_ones()
}

fn main() {
    #[cfg(not(atcoder))]
    assert!(!include_bytes!("../../Cargo.toml").is_empty());
    println!("{}", unsafe { ones(0xf0f) });
}
