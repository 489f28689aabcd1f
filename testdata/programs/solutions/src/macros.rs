#[macro_export]
macro_rules! chmax {
    ($best:expr, $value:expr) => {
        $best < $value && {
            $best = $value;
            true
        }
    };
}

#[cfg(feature = "local")]
#[macro_export]
macro_rules! show {
    ($value:expr) => {
        pretty::print(&$value)
    };
}

#[cfg(not(feature = "local"))]
#[macro_export]
macro_rules! show {
    ($value:expr) => {
        println!("{} = {:?}", stringify!($value), $value)
    };
}
