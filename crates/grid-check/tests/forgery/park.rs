//! Forged certificates for parks of one small component.

use crate::climbing::{Chooser, climb};
use crate::list;
use grid_check::{Board, park};
use grid_core::{Dir, Grid, Pos, Rng};
use std::{cell::OnceCell, collections::BTreeSet, fmt};

/// Ports in rising order. Port 4s + d is that of square s in direction d.
type Ports = Vec<usize>;

/// A component, or a window on it, whose squares are numbered from 0.
struct Area {
    squares: Vec<Pos>,
    /// For each port, the one that it faces.
    partners: Vec<Option<usize>>,
    /// Most windows get no cuts, and never need these.
    even_sets: OnceCell<Vec<Ports>>,
}

impl Area {
    fn new(squares: Vec<Pos>) -> Area {
        let partner = |port: usize| {
            let beyond = squares[port / 4].step(Dir::ALL[port % 4]);
            Some(4 * squares.binary_search(&beyond).ok()? + (port + 2) % 4)
        };
        let partners = Vec::from_iter((0..4 * squares.len()).map(partner));
        Area { squares, partners, even_sets: OnceCell::new() }
    }

    /// Every set of sides that is even at each square. The smallest come first.
    fn even_sets(&self) -> &[Ports] {
        self.even_sets.get_or_init(|| self.find_even_sets())
    }

    fn find_even_sets(&self) -> Vec<Ports> {
        let mut even_sets = vec![Ports::new()];
        for square in 0..self.squares.len() {
            // The sides above and to the left are decided, so these two settle the square's parity.
            for port in [4 * square + 1, 4 * square + 2] {
                let Some(partner) = self.partners[port] else { continue };
                let with_side = |ports: &Ports| [&ports[..], &[port, partner]].concat();
                even_sets.extend(Vec::from_iter(even_sets.iter().map(with_side)));
            }
            even_sets
                .retain(|ports| ports.iter().filter(|&port| port / 4 == square).count() % 2 == 0);
        }
        even_sets.iter_mut().for_each(|ports| ports.sort_unstable());
        even_sets.sort_by_key(Vec::len);
        even_sets
    }

    /// The two ports of each side from this port on, up to the next fork.
    fn corridor(&self, port: usize) -> impl Iterator<Item = (usize, usize)> {
        let side = |port: usize| Some((port, self.partners[port]?));
        let onward = move |&(_, far): &(usize, usize)| {
            let mut others = (1..4).filter_map(|turn| side(far ^ turn));
            others.next().filter(|_| others.next().is_none())
        };
        std::iter::successors(side(port), onward).take(self.squares.len())
    }

    fn is_connected(&self, ports: &Ports) -> bool {
        let mut reached = Vec::from_iter(ports.first().copied());
        for done in 0..ports.len() {
            let Some(&port) = reached.get(done) else { return false };
            let is_next =
                |other: &usize| other / 4 == port / 4 || self.partners[port] == Some(*other);
            let next = ports.iter().filter(|other| is_next(other) && !reached.contains(other));
            reached.extend(Vec::from_iter(next.copied()));
        }
        true
    }
}

/// In 452ths.
fn length(ports: &Ports) -> i64 {
    let in_square = |ports: &[usize]| match ports {
        [a, b] if b - a == 2 => 452,
        [_, _] => 355,
        _ => 710,
    };
    ports.chunk_by(|a, b| a / 4 == b / 4).map(in_square).sum()
}

/// A few overlapping rings of free squares, so that every side between free squares lies on a cycle.
fn random_trees(rng: &mut Rng) -> Grid<bool> {
    let (rows, cols) = (rng.range(2..7), rng.range(2..7));
    let mut trees = Grid::filled(rows, cols, true);
    for _ in 0..rng.range(1..4) {
        let (top, left) = (rng.below(rows - 1), rng.below(cols - 1));
        let (bottom, right) = (rng.range(top + 1..rows), rng.range(left + 1..cols));
        for row in top..=bottom {
            for col in left..=right {
                trees[Pos::new(row, col)] &=
                    !([top, bottom].contains(&row) || [left, right].contains(&col));
            }
        }
    }
    trees
}

fn forge(whole: &Area, first_cell: usize, optimum: i64, chooser: &mut Chooser) -> String {
    if chooser.below(50) == 0 {
        return "end".into();
    }
    // Only a claim below the optimum can be false, but a higher one allows more.
    let claim = if chooser.chance(0.1) { 2 * optimum } else { optimum - 1 };
    let (cuts, mut y) = (cuts(whole, chooser), vec![0; 4 * whole.squares.len()]);
    let duals = duals(whole, &mut y, &cuts, chooser);
    // The cases share their cuts and duals, so that a new split weakens nothing.
    let leaf = |chooser: &mut Chooser| {
        let windows = chooser.some(2, 0.4, |chooser| window(whole, &y, chooser)).concat();
        format!("cuts {} {duals} {windows} done", list(&cuts))
    };
    format!("component {first_cell} claim {claim} {} end", tree(whole, 2, &leaf, chooser))
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Cut {
    squares: Vec<usize>,
    ports: Ports,
    price: i64,
}

impl fmt::Display for Cut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.price, list(&self.ports))
    }
}

/// The loops may be in pieces, too large or repeated, and may have two ports or a side changed.
fn cuts(area: &Area, chooser: &mut Chooser) -> Vec<Cut> {
    let mut cuts = chooser.some(3, 0.1, |chooser| {
        // This favours short loops, as the checker refuses most long ones.
        let place =
            chooser.below(area.even_sets().len()).min(chooser.below(area.even_sets().len()));
        let mut ports = BTreeSet::from_iter(area.even_sets()[place].iter().copied());
        let port = chooser.below(4 * area.squares.len());
        match chooser.below(8) {
            0 => ports = &ports ^ &[port, port ^ 1].into(),
            1 => ports = &ports ^ &[port, area.partners[port].unwrap_or(port)].into(),
            _ => {}
        }
        let ports = Vec::from_iter(ports);
        let squares = ports.chunk_by(|a, b| a / 4 == b / 4).map(|ports| ports[0] / 4).collect();
        let eighths = chooser.one_of(&[-2, 1, 2, 4, 4, 4, 6]);
        Cut { squares, price: length(&ports) * eighths / 8 + chooser.offset(), ports }
    });
    cuts.sort();
    cuts
}

/// Adds to `y` in ways that leave the terms of the sides at 0, so that the climb has few false steps.
fn duals(area: &Area, y: &mut [i64], cuts: &[Cut], chooser: &mut Chooser) -> String {
    // A port's y is paid when it is out, and a horizontal port is out when it is unused.
    let mut charge_use = |port: usize, amount: i64| y[port] += [amount, -amount][port % 2];
    for port in 0..area.partners.len() {
        let Some(partner) = area.partners[port] else { continue };
        for cut in cuts.iter().filter(|cut| cut.squares.contains(&(port / 4))) {
            if !cut.squares.contains(&(partner / 4)) {
                charge_use(port, -4 * cut.price);
            }
        }
        let offset = chooser.offset();
        for (near, far) in area.corridor(port).take_while(|_| offset != 0) {
            charge_use(near, offset);
            charge_use(far, -offset);
        }
    }

    // Each set is a short walk over ports, of any length and at any price.
    let (mut homes, mut count) = (vec![0; y.len()], 0);
    let sets = chooser.some(2, 0.05, |chooser| {
        let mut port = chooser.below(4 * area.squares.len());
        let (parent, z) = (homes[port], chooser.one_of(&[-400, 100, 400]) + chooser.offset());
        count += 1;
        for _ in 0..=chooser.below(7) {
            homes[port] = count;
            let in_square = port / 4 * 4 + chooser.below(4);
            port = area.partners[port].filter(|&next| homes[next] != count).unwrap_or(in_square);
        }
        format!("{parent} {z}")
    });
    let ports = y.iter().zip(homes).map(|(y, home)| format!(" {y} {home}"));
    format!("duals {}{}", list(&sets), String::from_iter(ports))
}

/// The squares near some square, with cuts and a tree of cases.
fn window(whole: &Area, whole_y: &[i64], chooser: &mut Chooser) -> String {
    let (centre, radius) = (*chooser.one_of(&whole.squares), chooser.below(7));
    let is_near =
        |pos: Pos| pos.row().abs_diff(centre.row()).max(pos.col().abs_diff(centre.col())) <= radius;
    let own = Vec::from_iter((0..whole.squares.len()).filter(|&own| is_near(whole.squares[own])));
    let area = Area::new(own.iter().map(|&own| whole.squares[own]).collect());
    let in_whole = Vec::from_iter(own.iter().flat_map(|own| 4 * own..4 * own + 4));
    let leads_out =
        |port: &usize| whole.partners[in_whole[*port]].is_some() && area.partners[*port].is_none();
    let added_nodes = (0..in_whole.len()).filter(leads_out).count().saturating_sub(1);
    // With the duals of the whole, a leaf starts from the bound that it replaces.
    let mut y = Vec::from_iter(in_whole.iter().map(|&port| whole_y[port]));
    y.resize(y.len() + 4 * added_nodes, 0);
    let cuts = cuts(&area, chooser);
    let tree = tree(&area, 3, &|chooser| leaf(&area, &y, &cuts, chooser), chooser);
    format!("window {} cuts {} {tree} ", list(&own), list(&cuts))
}

/// The forger does not know which cases the checker finds impossible, so it leaves some out at random.
fn tree(
    area: &Area,
    depth: usize,
    leaf: &dyn Fn(&mut Chooser) -> String,
    chooser: &mut Chooser,
) -> String {
    let port = chooser.below(4 * area.squares.len());
    let split = match chooser.below(4) {
        0 if depth > 0 => format!("side {port}"),
        1 if depth > 0 => format!("island {}", port / 4),
        _ => return chooser.group(leaf),
    };
    let cases = chooser.some(2, 0.8, |chooser| tree(area, depth - 1, leaf, chooser));
    format!("{split} {}", cases.join(" "))
}

fn leaf(area: &Area, y: &[i64], cuts: &[Cut], chooser: &mut Chooser) -> String {
    let flags = chooser.group(|chooser| Vec::from_iter(cuts.iter().map(|_| chooser.chance(0.8))));
    let kept = Vec::from_iter(
        cuts.iter().zip(&flags).filter(|(_, flag)| **flag).map(|(cut, _)| cut.clone()),
    );
    let flags = String::from_iter(flags.iter().map(|&flag| if flag { "1 " } else { "0 " }));
    format!("leaf {flags}{}", duals(area, &mut y.to_vec(), &kept, chooser))
}

/// A park whose free squares are one component, with its longest route.
struct Park {
    trees: Grid<bool>,
    whole: Area,
    best: Ports,
}

impl Park {
    fn new(trees: Grid<bool>) -> Option<Park> {
        let whole = Area::new(trees.positions().filter(|&pos| !trees[pos]).collect());
        let open = (0..4 * whole.squares.len()).filter(|&port| whole.partners[port].is_some());
        let open = Vec::from_iter(open);
        let is_on_cycle = |port| whole.even_sets().iter().any(|ports| ports.contains(port));
        // Any connected even set can be walked as one route.
        let routes = whole.even_sets().iter().filter(|ports| whole.is_connected(ports));
        let best = routes.max_by_key(|ports| length(ports))?.clone();
        let is_one_component = open.iter().all(is_on_cycle) && whole.is_connected(&open);
        is_one_component.then_some(Park { trees, whole, best })
    }

    /// Returns whether the climb got down to the optimum, from where any gain would be a false bound.
    fn assert_no_forgery_succeeds(&self, steps: usize, rng: &mut Rng) -> bool {
        let Park { trees, whole, best } = self;
        let (board, optimum) = (Board { cols: trees.cols(), cells: trees.cells() }, length(best));
        let first_cell = trees.cells().iter().position(|is_tree| !is_tree).unwrap();
        let (lowest, text) = climb(
            steps,
            rng,
            |chooser| board.header("park") + &forge(whole, first_cell, optimum, chooser),
            |text| park::most_length(board, &mut text.as_bytes()),
        );
        assert!(lowest >= optimum, "{trees:?}\n{text}");
        lowest == optimum
    }
}

#[test]
fn no_forgery_shortens_the_best_route_of_a_random_park() {
    let (mut rng, mut shapes) = (Rng::new(1), Rng::new(2));
    let is_small =
        |trees: &Grid<bool>| trees.cells().iter().filter(|&is_tree| !is_tree).count() <= 20;
    let parks =
        std::iter::repeat_with(|| random_trees(&mut shapes)).filter(is_small).filter_map(Park::new);
    let tight =
        parks.take(60).filter(|park| park.assert_no_forgery_succeeds(3_000, &mut rng)).count();
    assert!(tight > 40, "{tight}");
}

/// Most conditions on cuts and islands matter only on such parks, and few random ones are like that.
#[test]
fn no_forgery_shortens_a_best_route_that_passes_a_loop_by() {
    let parks = [
        "*...... *.**.*. *.*..*. *.*..*. *.**... *....**",
        "...... .*.**. .*..*. .*..*. .*.**. ......",
        "...... .***.. ...... .*..*. .****. ......",
        "....... .***.*. .*...*. .*...*. .***.*. .......",
    ];
    let (mut rng, mut tight) = (Rng::new(3), 0);
    for rows in parks.map(|park| Vec::from_iter(park.split(' ').map(str::as_bytes))) {
        let trees =
            Grid::from_fn(rows.len(), rows[0].len(), |pos| rows[pos.row()][pos.col()] == b'*');
        let park = Park::new(trees).unwrap();
        assert!(park.whole.even_sets().iter().any(|ports| length(ports) > length(&park.best)));
        tight += (0..6).filter(|_| park.assert_no_forgery_succeeds(10_000, &mut rng)).count();
    }
    assert!(tight > 5, "{tight}");
}
