use itertools::spaced;
use monoid::Sum;
use tree::SegmentTree;

fn main() {
    let tree = SegmentTree::<Sum>::new(mylib::numbers().into_iter().map(Into::into).collect());
    println!(
        "{} in {} bytes",
        spaced((1..=6).map(|end| tree.fold(0, end))),
        size_of::<monoid::Number>()
    );
}
