#[cfg(feature = "wide")]
pub type Number = u128;
#[cfg(not(feature = "wide"))]
pub type Number = u64;

pub trait Monoid {
    const IDENTITY: Number;
    fn combine(a: Number, b: Number) -> Number;
}

pub enum Sum {}

impl Monoid for Sum {
    const IDENTITY: Number = 0;
    fn combine(a: Number, b: Number) -> Number {
        a + b
    }
}
