mod annealing;
mod pictures;

#[cfg_attr(any(test, feature = "local"), derive(serde::Serialize), serde(rename_all = "lowercase"))]
#[derive(Debug)]
enum Move {
    Swap(usize),
    #[cfg(feature = "local")]
    Draw(svg::Document),
}

fn main() {
    match annealing::best_move() {
        #[cfg(feature = "local")]
        Move::Draw(picture) => svg::save("out.svg", &picture).unwrap(),
        Move::Swap(place) => println!("{place}"),
    }
}
