//! Parks whose trees form a pattern, which no contest park does.

use grid_core::{Dir, Rng};
use park_tour::{Grid, Input, Pos};

/// Four lattices, two grids of rooms and three mazes, each with its name.
pub fn patterned_parks(size: usize, rng: &mut Rng) -> Vec<(&'static str, Input)> {
    let [narrow, wide, widest] = [1, 2, 3].map(|width| maze(size, width, rng));
    let is_wall = |line: usize, place: usize| line % 5 == 4 && place % 5 != 1;
    // It gets the row, the column and a random number from 0 to 1.
    type IsTree<'a> = &'a dyn Fn(usize, usize, f64) -> bool;
    let patterns: [(&str, IsTree); _] = [
        ("lattice-2", &|row, col, _| row % 2 == 1 && col % 2 == 1),
        ("lattice-3", &|row, col, _| row % 3 == 2 && col % 3 == 2),
        ("lattice-knight", &|row, col, _| (row + 2 * col) % 5 == 0),
        ("lattice-slanted", &|row, col, _| (row + 3 * col) % 7 == 0),
        ("rooms", &|row, col, _| is_wall(row, col) || is_wall(col, row)),
        ("rooms-random-doors", &|row, col, random| (row % 6 == 5 || col % 6 == 5) && random > 0.15),
        ("maze-with-loops", &|row, col, random| narrow[Pos::new(row, col)] && random > 0.15),
        ("maze-2-wide", &|row, col, _| wide[Pos::new(row, col)]),
        ("maze-3-wide", &|row, col, _| widest[Pos::new(row, col)]),
    ];
    let park = |(name, is_tree): (&'static str, IsTree)| {
        let trees = Grid::from_fn(size, size, |pos| is_tree(pos.row(), pos.col(), rng.unit()));
        Some((name, Input::new(trees).ok()?))
    };
    patterns.into_iter().filter_map(park).collect()
}

/// A random spanning tree of corridors of this width.
fn maze(size: usize, width: usize, rng: &mut Rng) -> Grid<bool> {
    // With corridors one square wide, even rows and columns are corridors and odd ones are walls.
    let narrow_line =
        |line: usize| 2 * (line / (width + 1)) + usize::from(line % (width + 1) == width);
    let narrow_size = narrow_line(size - 1) + 1;
    let mut trees = Grid::filled(narrow_size, narrow_size, true);
    let mut pending = vec![(Pos::new(0, 0), Pos::new(0, 0))];
    while let Some((door, room)) = pending.pop() {
        if trees.get(room) == Some(&true) {
            (trees[door], trees[room]) = (false, false);
            let mut dirs = Dir::ALL;
            rng.shuffle(&mut dirs);
            pending.extend(dirs.map(|dir| (room.step(dir), room.step(dir).step(dir))));
        }
    }
    Grid::from_fn(size, size, |pos| trees[Pos::new(narrow_line(pos.row()), narrow_line(pos.col()))])
}
