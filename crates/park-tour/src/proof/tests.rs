//! Each step of the proof against brute force, with prices chosen at random instead of well.

use super::certificate::{Writer, certify};
use super::{branch_with_windows, windows::ProofLimits};
use crate::graph::sides::{FULL, Length, Sides, length_on, read, write};
use crate::graph::{area::ball, components::BridgelessComponents, pieces::connected_pieces};
use crate::matching::gadgets::{Discount, PortGraph, UNDERCHARGE};
use crate::matching::prices::{Cut, Prices};
use crate::matching::window::{INFINITE, Window};
use crate::matching::{free_border::WindowCost, sweep::with_whole_cuts};
use crate::search::branch::{Task, branch_and_bound};
use crate::search::{component::ComponentSearch, evidence::Evidence};
use crate::search::{first_matching::FirstMatching, incumbent::LongestPiece};
use crate::{Input, TIME_LIMIT};
use grid_core::{Budget, Dir, Grid, Options, Pos, Rng};

/// Brute force doubles with each independent cycle.
const MAX_CYCLES: usize = 12;

fn ample_budget() -> Budget {
    Budget::new(&Options::default().effort(1_000_000), TIME_LIMIT)
}

/// A small component with random prices, and every even set of its sides.
struct Case {
    input: Input,
    open: Grid<Sides>,
    squares: Vec<Pos>,
    even_sets: Vec<Grid<Sides>>,
    prices: Prices,
    /// No cut can hold a longer route.
    incumbent: Length,
    /// The length of the best route, or the incumbent if that is more.
    best: Length,
    /// No route elsewhere in the park is longer.
    other_components: Length,
}

fn cases(seed: u64, count: usize) -> impl Iterator<Item = (Case, Rng)> {
    let mut rng = Rng::new(seed);
    std::iter::repeat_with(move || Some((Case::random(&mut rng)?, rng.fork())))
        .flatten()
        .take(count)
}

impl Case {
    fn random(rng: &mut Rng) -> Option<Case> {
        let size = rng.range(4..10);
        let density = 0.045 * size as f64 * rng.unit().sqrt();
        let input = Input::new(Grid::from_fn(size, size, |_| rng.unit() < density)).ok()?;
        let BridgelessComponents { open, mut components } = BridgelessComponents::new(&input);
        let squares = components.swap_remove(0);
        let other_components = FULL * components.iter().map(Vec::len).max().unwrap_or(1) as Length;
        let ports: usize = squares.iter().map(|&pos| open[pos].iter().count()).sum();
        if !(4..=MAX_CYCLES).contains(&(ports / 2 + 1 - squares.len())) {
            return None;
        }
        let mut even_sets = Vec::new();
        list_even_sets(&open, &squares, &mut Grid::filled(size, size, Sides::NONE), &mut even_sets);

        let mut prices = Prices::default();
        for &pos in &squares {
            let state = [Sides::NONE, Sides(0b0011), Sides(0b1001)][rng.below(3)];
            prices.discounts.insert(
                pos,
                Discount { state, amount: rng.below(UNDERCHARGE as usize + 1) as i16 },
            );
        }
        let largest_cut = squares.len() / 3;
        for _ in 0..rng.below(30) {
            let used = &even_sets[rng.below(even_sets.len())];
            for piece in connected_pieces(used, &squares)
                .into_iter()
                .filter(|piece| piece.len() <= largest_cut)
            {
                let mut cut = Cut { loop_sides: read(used, &piece), price: 0 };
                cut.price = cut.highest_price().min(rng.below(1_500) as Length);
                prices.cuts.insert(piece, cut);
            }
        }
        let incumbent = FULL * largest_cut as Length;
        let lengths = |used| {
            connected_pieces(used, &squares).into_iter().map(move |piece| length_on(used, &piece))
        };
        let best = even_sets.iter().flat_map(lengths).fold(incumbent, Length::max);
        Some(Case { input, open, squares, even_sets, prices, incumbent, best, other_components })
    }

    fn solved(&self, ports: PortGraph) -> Window {
        let mut window = Window::new(ports, &mut ample_budget());
        window.set_prices(&self.prices);
        assert!(window.solve(INFINITE, &mut ample_budget()));
        window
    }

    fn whole(&self) -> Window {
        self.solved(PortGraph::closed(&self.open, &self.open, self.squares.clone()))
    }

    /// The certificate with these windows.
    fn certificate(&self, whole: &Window, windows: &[WindowCost], claim: Length) -> String {
        let (mut text, matching) =
            (self.board().header("park"), whole.matched_sides(&mut ample_budget()));
        let mut writer = Writer::new(&self.open, &whole.ports, claim, &mut text);
        writer.write_evidence(&Evidence::new(0, whole, windows), &whole.ports, &matching).unwrap();
        text + "end"
    }

    fn board(&self) -> grid_check::Board<'_, bool> {
        grid_check::Board { cols: self.open.cols(), cells: self.input.trees().cells() }
    }

    fn checked(&self, text: &str) -> Option<Length> {
        grid_check::park::most_length(self.board(), &mut text.as_bytes()).ok()
    }

    fn least_loss(&self) -> Length {
        FULL * self.squares.len() as Length - self.best
    }

    /// The cost of a choice of sides by its definition.
    fn cost(&self, used: &Grid<Sides>) -> Length {
        let square_cost = |pos: &Pos| {
            let is_discounted = self.open[*pos] == Sides::ALL;
            let discount =
                if is_discounted { self.prices.discounts[pos].of(used[*pos]) } else { 0 };
            FULL - used[*pos].length() - discount
        };
        let cut_cost = |(squares, cut): (&Vec<Pos>, &Cut)| {
            let onward =
                squares.iter().flat_map(|&pos| used[pos].iter().map(move |dir| pos.step(dir)));
            cut.price * (2 - onward.filter(|next| !squares.contains(next)).count() as Length)
        };
        self.squares.iter().map(square_cost).chain(self.prices.cuts.iter().map(cut_cost)).sum()
    }
}

fn list_even_sets(
    open: &Grid<Sides>,
    squares: &[Pos],
    used: &mut Grid<Sides>,
    all: &mut Vec<Grid<Sides>>,
) {
    let Some((&pos, rest)) = squares.split_first() else { return all.push(used.clone()) };
    for dirs in [&[][..], &[Dir::Right], &[Dir::Down], &[Dir::Right, Dir::Down]] {
        let toggle = |used: &mut Grid<Sides>| {
            for &dir in dirs {
                used[pos].toggle(dir);
                used[pos.step(dir)].toggle(dir.opposite());
            }
        };
        if dirs.iter().all(|&dir| open[pos].has(dir)) {
            toggle(used);
            if !used[pos].is_odd() {
                list_even_sets(open, rest, used, all);
            }
            toggle(used);
        }
    }
}

#[test]
fn the_cheapest_matching_is_the_cheapest_even_set() {
    for (case, _) in cases(1, 400) {
        let whole = case.whole();
        assert_eq!(
            case.even_sets.iter().map(|used| case.cost(used)).min(),
            Some(whole.lower_bound)
        );
        let mut used = case.open.clone();
        write(&mut used, &case.squares, &whole.matched_sides(&mut ample_budget()));
        assert_eq!(case.cost(&used), whole.lower_bound);
    }
}

#[test]
fn any_prices_bound_the_loss_and_branching_then_finds_it() {
    let mut with_gaps = 0;
    for (case, _) in cases(2, 400).filter(|(case, _)| case.best > case.incumbent) {
        let mut whole = case.whole();
        assert!(whole.lower_bound <= case.least_loss());
        with_gaps += usize::from(whole.lower_bound < case.least_loss());
        let start = whole.matched_sides(&mut ample_budget());
        let task = Task {
            start: &start,
            cutoff: INFINITE,
            incumbent: case.incumbent,
            branches: usize::MAX,
            is_closed: true,
        };
        let explored = branch_and_bound(&mut whole, task, &mut ample_budget());
        assert_eq!(explored.best.unwrap().1, case.least_loss());
        assert_eq!(explored.lower_bound, case.least_loss() - 1);
    }
    assert!(with_gaps > 200);
}

#[test]
fn the_checker_confirms_a_whole_search() {
    let mut steps = [("side", 0), ("island", 0), ("2147483647", 0)];
    for (case, _) in cases(5, 200).filter(|(case, _)| case.best > case.incumbent) {
        let window = WindowCost { area: case.squares.clone(), doubled_cost: 2 * case.least_loss() };
        let text = case.certificate(&case.whole(), &[window], case.incumbent);
        assert_eq!(
            case.checked(&text),
            Some(case.best.max(case.other_components)),
            "{}",
            case.input
        );
        steps.iter_mut().for_each(|(word, count)| *count += usize::from(text.contains(*word)));
    }
    assert!(steps.iter().all(|&(_, count)| count >= 10), "{steps:?}");
}

#[test]
fn the_gains_of_windows_with_priced_borders_add_up_to_a_bound() {
    let mut gainful_pairs = 0;
    for (mut case, mut rng) in cases(3, 3_000).filter(|(case, _)| case.best > case.incumbent) {
        // With many cuts, one window would hold everything.
        case.prices.cuts.retain(|squares, _| squares.len() == 4 && rng.below(3) == 0);
        let whole = case.whole();
        let duals = whole.duals();
        let mut used = case.open.clone();
        write(&mut used, &case.squares, &whole.matched_sides(&mut ample_budget()));
        let mut centres = whole.flaws(&read(&used, &case.squares)).all().concat();
        centres.push(case.squares[rng.below(case.squares.len())]);
        let squares =
            with_whole_cuts(&case.open, &case.prices, ball(&case.open, &centres, rng.below(2)));
        let (mut gains, mut windows) = (Vec::new(), Vec::new());
        for area in connected_pieces(&case.open, &squares) {
            let start = read(&used, &area);
            let mut window = case.solved(PortGraph::with_priced_border(
                &case.open,
                area.clone(),
                &whole.ports,
                &duals,
            ));
            let zero = window.lower_bound;
            let task = Task {
                start: &start,
                cutoff: INFINITE,
                incumbent: case.incumbent,
                branches: 300,
                is_closed: false,
            };
            let doubled_cost = branch_and_bound(&mut window, task, &mut ample_budget()).lower_bound;
            gains.push(doubled_cost - zero);
            windows.push(WindowCost { area, doubled_cost });
        }
        assert!(2 * whole.lower_bound + gains.iter().sum::<Length>() <= 2 * case.least_loss());

        // The checker finds that bound or a lower one, but never one below the best route.
        let loss = whole.lower_bound + (gains.iter().sum::<Length>() + 1) / 2;
        let claimed = (FULL * case.squares.len() as Length - loss).max(case.other_components);
        let text = case.certificate(&whole, &windows, case.incumbent);
        assert!((case.best..=claimed).contains(&case.checked(&text).unwrap()), "{}", case.input);
        gainful_pairs += usize::from(gains.iter().filter(|&&gain| gain > 0).count() >= 2);
    }
    assert!(gainful_pairs > 10, "{gainful_pairs}");
}

#[test]
fn branching_on_the_whole_with_tiny_windows_finds_the_best_route_and_certifies_it() {
    let (mut split, mut split_with_windows) = (0, 0);
    for (mut case, mut rng) in cases(6, 1_500).filter(|(case, _)| case.best > case.incumbent) {
        // With many cuts, one window would hold everything.
        let keeps_all = rng.below(3) == 0;
        case.prices.cuts.retain(|squares, _| keeps_all || squares.len() == 4 && rng.below(3) == 0);
        let (budget, mut used) = (&mut ample_budget(), case.open.clone());
        let mut longest =
            LongestPiece { length: case.incumbent, used: used.clone(), on_progress: &|_| {} };
        let first = FirstMatching::new(&case.open, &case.squares, &mut longest, budget);
        let mut search = ComponentSearch::new(&case.open, &mut used, first, &mut longest);
        search.whole = case.whole();
        search.evidence = Some(Evidence::new(0, &search.whole, &[]));
        let radius = rng.below(2);
        let limits =
            ProofLimits { first_radius: radius, last_radius: radius, branches: usize::MAX };
        branch_with_windows(&mut search, limits, budget);
        assert!(
            search.upper_bound <= case.best && search.incumbent.length == case.best,
            "{}",
            case.input
        );

        let mut text = case.board().header("park");
        certify(&mut search, limits, &mut text);
        let checked = case.checked(&format!("{text}end"));
        assert_eq!(checked, Some(case.best.max(case.other_components)), "{}", case.input);
        let is_split = text.matches("done").count() > 1;
        split += usize::from(is_split);
        split_with_windows += usize::from(is_split && text.contains("window"));
    }
    assert!(split > 200 && split_with_windows > 100, "{split} {split_with_windows}");
}

#[test]
fn strips_with_free_borders_bound_every_even_set() {
    let mut tight = 0;
    for (case, mut rng) in cases(4, 400) {
        let by_strips = crate::bound::by_strips(
            &case.open,
            &case.squares,
            rng.range(1..20),
            &mut ample_budget(),
            &|_| {},
        );
        let longest =
            case.even_sets.iter().map(|used| length_on(used, &case.squares)).max().unwrap();
        assert!(longest <= by_strips);
        tight += usize::from(longest == by_strips);
    }
    assert!(tight > 20);
}
