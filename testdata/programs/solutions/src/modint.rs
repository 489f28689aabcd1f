pub trait Modulus {
    const VALUE: u64;
    fn product(values: &[u64]) -> u64 {
        values.iter().fold(1, |product, value| product * value % Self::VALUE)
    }
}

#[macro_export]
macro_rules! modulus {
    ($name:ident = $value:expr) => {
        pub(crate) struct $name;
        impl $crate::modint::Modulus for $name {
            const VALUE: u64 = {
                let mut value = 2;
                _ = $crate::chmax!(value, $value);
                value
            };
        }
    };
}
