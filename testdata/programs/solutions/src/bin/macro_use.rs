#[macro_use]
extern crate mylib as lib;

mod inner {
    pub fn run() {
        show!(lib::numbers().len());
    }
}

fn main() {
    inner::run();
}
