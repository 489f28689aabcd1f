//! Bundles of programs in Cargo's packages. `.ci/users-projects` tries more, which need AtCoder's crates.

use super::run_bundle;
use crate::TestDir;

fn write_package(dir: &TestDir, name: &str, manifest: &str, library: &str) {
    let header = format!("[package]\nname = '{name}'\nedition = '2021'\n");
    dir.write(&format!("{name}/Cargo.toml"), header + manifest);
    dir.write(&format!("{name}/src/lib.rs"), library);
}

/// Checks that the bundle of `mine/src/bin/a.rs` prints `expected`, as the program does, and returns it.
fn check(dir: &TestDir, program: &str, expected: &str) -> String {
    dir.write("mine/src/bin/a.rs", program);
    let (source, printed) = run_bundle(dir, "ice", "mine/src/bin/a.rs", "");
    assert!(!dir.path("mine/Cargo.lock").exists() && !dir.path("mine/target").exists());
    let original =
        dir.ok("cargo run --release --offline --manifest-path mine/Cargo.toml --target-dir built");
    assert_eq!([printed, original], [expected; 2]);
    source
}

#[test]
fn the_own_library_and_path_dependencies_are_inlined_if_they_are_named() {
    let dir = TestDir::new();
    let manifest = "[dependencies]\nsums = { package = 'two-sums', path = '../two-sums' }\n\
        gcd.path = '../gcd'\nspare.path = '../spare'";
    write_package(
        &dir,
        "mine",
        manifest,
        "mod inner; pub use inner::*; pub(crate) fn max() -> u8 { 4 }",
    );
    dir.write("mine/src/inner.rs", "pub fn eight() -> u8 { sums::twice(crate::max()) }");
    write_package(
        &dir,
        "two-sums",
        "[dependencies]\ngcd.path = '../gcd'",
        "pub fn twice(n: u8) -> u8 { n + ::gcd::gcd(n, 0) }",
    );
    write_package(
        &dir,
        "gcd",
        "",
        "pub fn gcd(a: u8, b: u8) -> u8 { if b == 0 { a } else { gcd(b, a % b) } }",
    );
    write_package(&dir, "spare", "", "pub fn never_called() {}");
    let program = "use {gcd::gcd, mine::*, std::cmp::*}; fn main() { print!(\"{}\", gcd(eight(), max(12, 1))) }";
    assert!(!check(&dir, program, "4").contains("never_called"));

    dir.write("mine/src/inner.rs", "\npub fn eight() -> u8 { 8.0 }");
    dir.refuses(
        "gridlab bundle ice --main mine/src/bin/a.rs",
        "inner.rs: line 2: the judge could not",
    );
    dir.write("gcd/Cargo.toml", "[package");
    dir.refuses("gridlab bundle ice --main mine/src/bin/a.rs", "gcd/Cargo.toml");
}

#[test]
fn exported_macros_work_however_they_are_imported() {
    let dir = TestDir::new();
    let library = "pub const STEP: u8 = 1;
        mod private { mod deep { #[macro_export] macro_rules! up { ($n:expr) => { $n + $crate::STEP } } } }
        #[macro_export] macro_rules! twice { ($n:expr) => { $crate::up!($crate::up!($n)) } }
        pub mod prelude { pub use crate::up; }";
    write_package(&dir, "mine", "", library);
    let program = "#[macro_use] extern crate mine as lib;
        use mine::twice;
        mod a { pub fn f() -> u8 { up!(lib::STEP) } }
        mod b { use mine::prelude::up; pub fn f() -> u8 { up!(mine::up!(0)) } }
        fn main() { print!(\"{}\", twice!(a::f() + b::f())) }";
    check(&dir, program, "6");
}

#[test]
fn features_are_those_of_a_release_build() {
    let dir = TestDir::new();
    let manifest = "[features]\ndefault = ['fast']\nfast = ['base/wide', 'drawing?/colour']\nlocal = ['dep:drawing']\n\
        [dependencies]\nbase = { path = '../base', default-features = false, optional = true }\n\
        drawing = { path = '../drawing', optional = true }";
    write_package(&dir, "mine", manifest, "");
    let flags = "pub const FLAGS: [bool; 3] = [cfg!(feature = \"wide\"), cfg!(feature = \"loud\"), cfg!(feature = \"fast\")];";
    write_package(&dir, "base", "[features]\ndefault = ['loud']\nloud = []\nwide = []", flags);
    write_package(
        &dir,
        "drawing",
        "[features]\ncolour = []\n[dependencies]\nbase.path = '../base'",
        "",
    );
    dir.write("mine/src/bin/parts/fast.rs", "pub use base::FLAGS;");
    let program = r#"#[cfg(feature = "fast")] #[path = "parts/fast.rs"] mod fast;
        #[cfg(feature = "local")] mod absent;
        fn main() { print!("{:?} {}", fast::FLAGS, cfg!(all(feature = "base", not(debug_assertions)))) }"#;
    check(&dir, program, "[true, false, false] true");
}

#[test]
fn our_crates_are_pruned_when_they_are_path_dependencies() {
    let dir = TestDir::new();
    let ours = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/gamble-on-ice");
    let manifest =
        format!("[dependencies]\nice = {{ package = 'gamble-on-ice', path = '{ours}' }}");
    write_package(&dir, "mine", &manifest, "pub use ice::TIME_LIMIT;");
    dir.write("mine/src/main.rs", "fn main() { print!(\"{:?}\", mine::TIME_LIMIT) }");
    let (source, printed) = run_bundle(&dir, "ice", "mine/src/main.rs", "");
    assert!(printed == "2s" && source.len() < 3_000, "{source}");
}
