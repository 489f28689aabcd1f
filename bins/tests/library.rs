//! The standard traits and serde, as an importer of the crates uses them.

use grid_core::{Grid, Options, Pos};
use serde_json::{from_str, from_value, json, to_string, to_value};
use std::collections::HashSet;

macro_rules! check_round_trips {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            use $name::*;
            let input = generate_with(1, &Shape::default().with_size(8)).unwrap();
            let solution = solve_detailed(&input, &Options::default().effort(1));
            let stored = to_string(&(&input, &solution)).unwrap();
            let (same_input, same): (Input, Solution) = from_str(&stored).unwrap();
            assert_eq!(same, solution);
            assert_eq!(HashSet::from([(input, solution.output), (same_input, same.output)]).len(), 1);
            assert!(from_value::<Input>(json!("2\n**\n**")).unwrap_err().to_string().contains("line"));
        }
    )*};
}

check_round_trips!(gamble_on_ice, mountain_game, park_tour);

#[test]
fn an_answer_is_collected_extended_iterated_and_stored_as_pairs() {
    const CORNER: Pos = Pos::new(0, 0);
    let mut output: mountain_game::Output = [(1, 2)].into_iter().map(Pos::from).collect();
    output.extend([CORNER]);
    assert_eq!(to_value(&output).unwrap(), json!([[1, 2], [0, 0]]));
    assert_eq!(Vec::from_iter(output.iter().map(Pos::to_string)), ["(1, 2)", "(0, 0)"]);
    assert!(output.clone().into_iter().eq(Vec::from(output)));
}

#[test]
fn a_grid_comes_only_from_rows_of_one_length() {
    let grid = Grid::from_rows([[1, 2, 3], [4, 5, 6]]).unwrap();
    assert_eq!(grid, Grid::from_vec(2, 3, vec![1, 2, 3, 4, 5, 6]));
    assert_eq!(from_value::<Grid<i32>>(to_value(&grid).unwrap()).unwrap(), grid);
    let ragged = from_value::<Grid<i32>>(json!([[1, 2], [3, 4], [5]])).unwrap_err();
    assert_eq!(ragged.to_string(), "row 2 has 1 values, but row 0 has 2");
}

#[test]
fn progress_is_serialised() {
    let (sender, reports) = std::sync::mpsc::channel();
    let options = Options::default().on_progress(move |report| sender.send(report).unwrap());
    mountain_game::solve_with(&"2 1".parse().unwrap(), &options);
    assert_eq!(to_value(reports.recv().unwrap()).unwrap()["points"], 99_998);
}
