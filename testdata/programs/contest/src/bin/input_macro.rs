macro_rules! read {
    ($words:ident, [$item:tt; $count:expr]) => { (0..$count).map(|_| read!($words, $item)).collect::<Vec<_>>() };
    ($words:ident, $kind:ty) => { $words.next().unwrap().parse::<$kind>().unwrap() };
}
macro_rules! input {
    ($words:ident; $($name:ident: $kind:tt,)*) => { $(let $name = read!($words, $kind);)* };
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    input! { words; n: usize, _m: usize, a: [u32; n], }
    println!("{}", a.iter().fold(0, |sum, x| sum ^ x));
}
