use std::{collections::*, io::*, str::FromStr};

#[cfg(debug_assertions)]
#[path = "../../../not/in/the/repository.rs"]
#[macro_use]
mod debug;
#[cfg(not(debug_assertions))]
macro_rules! debug {
    ($($anything:tt)*) => {};
}

struct Scanner(VecDeque<String>);

impl Scanner {
    fn next<T: FromStr>(&mut self) -> T {
        self.0.pop_front().unwrap().parse().ok().unwrap()
    }
}

fn main() {
    let mut scanner = Scanner(read_to_string(stdin()).unwrap().split_whitespace().map(Into::into).collect());
    let (n, _): (usize, usize) = (scanner.next(), scanner.next());
    let distinct: BTreeSet<u64> = (0..n).map(|_| scanner.next()).collect();
    debug!(distinct);
    writeln!(BufWriter::new(stdout()), "{distinct:?}").unwrap();
}
