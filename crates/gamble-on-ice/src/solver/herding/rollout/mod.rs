//! A rollout: one game, played by a randomised greedy policy towards one trap.
//!
//! While probability is on its way to the trap, each turn drops the rock with the best gain. Once
//! waiting would bring in the rest, the cells that the robot can no longer touch are filled all at
//! once. After that, each turn fills the emptiest cell. A turn takes time linear in the live segments.
//!
//! | Module | Job |
//! |---|---|
//! | `values`, `weights` | What the greedy choice goes by |
//! | `gain`, `scan`, `cutoff` | What one rock gains, what all do, and what one cuts off |
//! | `shortlist` | The choice itself |
//! | `pruning` | When to give a rollout up |

pub mod cutoff;
pub mod gain;
pub mod pruning;
pub mod scan;
pub mod shortlist;
pub mod values;
pub mod weights;

use super::stranded::{leads_to_trap, stranded_cells, stranded_loss};
use super::trap::Trap;
use crate::solver::chain::rink::Rink;
use crate::solver::chain::simulation::{CHECK_PERIOD, NEGLIGIBLE, Simulation};
use grid_core::{CellIndex, Rng};
use pruning::{Forecast, PRUNE_FROM_TURN};
use shortlist::{Shortlist, Turn, scan_period};
use values::{Sweep, ValuedGame};
use weights::Weights;

/// Sweeps of value iteration before the first choice: enough for values to cross a contest rink.
const FIRST_SWEEPS: usize = 30;
/// Sweeps over all segments before a full scan.
const SWEEPS_PER_SCAN: usize = 2;
/// Filling idle cells at once rebuilds the rink, which does not pay for fewer than this.
const MIN_IDLE_ROCKS: usize = 16;
/// It cannot be interrupted, so it takes no more than this.
const MAX_IDLE_ROCKS: usize = 1_024;
/// From this turn until pruning starts, a game is given up if little is in the trap or on its way.
const CUT_OFF_FROM_TURN: usize = 48;
/// That is less than this.
const MIN_CAUGHT: f32 = 0.02;
/// The cells of a trap, with its gate. When no more are left, there is nothing to herd.
const TRAP_CELLS: usize = 4;

pub struct Rollout {
    pub state: ValuedGame,
    weights: Weights,
    pub forecast: Forecast,
    /// Whether the robot cannot get into the trap, so that playing on would only waste time.
    pub is_cut_off: bool,
    shortlist: Shortlist,
    phase: Phase,
}

enum Phase {
    Herding,
    Waiting,
    /// Holds the free cells.
    Filling(Vec<CellIndex>),
}

impl Rollout {
    pub fn new(rink: &Rink, trap: Trap, weights: Weights) -> Rollout {
        Rollout {
            state: ValuedGame::new(rink, trap, weights.value_discount),
            weights,
            forecast: Forecast::default(),
            is_cut_off: false,
            shortlist: Shortlist::default(),
            phase: Phase::Herding,
        }
    }

    /// Computes the first values, and returns roughly the nanoseconds for that. Call it after replaying any
    /// prefix and before the first `step`.
    pub fn prepare(&mut self) -> usize {
        (0..FIRST_SWEEPS).for_each(|_| self.state.sweep_values(Sweep::All));
        3 * FIRST_SWEEPS * self.state.game.rink.segment_capacity()
    }

    /// Roughly the nanoseconds for a step while herding.
    pub fn greedy_turn_nanos(&self) -> usize {
        let Simulation { rink, live, rocks, .. } = &self.state.game;
        let scan = 20 * rink.layout.cell_count() / scan_period(rocks.len());
        1_500 + (5 + 3 * sweeps_per_turn(rocks.len())) * live.as_slice().len() + scan
    }

    pub fn is_herding(&self) -> bool {
        matches!(self.phase, Phase::Herding)
    }

    /// Chooses a rock and drops it. While waiting, a step drops many or none.
    pub fn step(&mut self, rng: &mut Rng) {
        let turn = self.state.game.rocks.len();
        let is_check_due = turn.is_multiple_of(CHECK_PERIOD);
        if self.is_herding() && (is_check_due || self.state.game.free_left <= TRAP_CELLS) {
            self.check_progress();
        }
        if self.is_herding() {
            let rock = self.choose_herding_rock(rng);
            return self.state.play(rock);
        }
        // The values are no longer needed, and no longer kept up.
        let Phase::Filling(cells) = &mut self.phase else { return self.wait() };
        let rock = take_emptiest(&self.state.game, cells);
        self.state.game.play(rock);
    }

    /// Updates the forecast, and ends the herding if waiting will finish it.
    fn check_progress(&mut self) {
        let turn = self.state.game.rocks.len();
        let stranded_loss = self.state.write_off_stranded();
        let on_its_way = self.state.probability_on_its_way();
        let caught: f32 =
            self.state.trap.ends().map(|end| self.state.game.probability(end)).iter().sum();
        let is_opening = (CUT_OFF_FROM_TURN..=PRUNE_FROM_TURN).contains(&turn);
        self.is_cut_off = is_opening && caught + on_its_way < MIN_CAUGHT;
        let decay = on_its_way / self.forecast.on_its_way;
        self.forecast = Forecast { outlook: self.state.game.loss + stranded_loss, on_its_way };
        if turn >= PRUNE_FROM_TURN {
            let periods = self.state.game.idle_cells().count() / CHECK_PERIOD;
            if on_its_way * decay.min(1.0).powi(periods as i32) < self.weights.herded_threshold {
                self.phase = Phase::Waiting;
            }
        }
        if self.state.game.free_left <= TRAP_CELLS {
            self.phase = Phase::Waiting;
        }
    }

    /// Fills the idle cells, or goes on to the last phase if there are few.
    fn wait(&mut self) {
        let ValuedGame { game, trap, .. } = &mut self.state;
        game.refresh_live();
        let idle: Vec<CellIndex> = game.idle_cells().take(MAX_IDLE_ROCKS).collect();
        if idle.len() >= MIN_IDLE_ROCKS {
            return game.play_idle(&idle);
        }
        let stranded = stranded_cells(game, &leads_to_trap(&game.rink, *trap));
        self.forecast.outlook = game.loss + f64::from(stranded_loss(game, &stranded));
        self.phase = Phase::Filling(game.fullest_first());
    }

    /// A wall of the trap if one is cheap, and otherwise the rock with the best net gain.
    fn choose_herding_rock(&mut self, rng: &mut Rng) -> CellIndex {
        let number = self.state.game.rocks.len();
        (0..sweeps_per_turn(number)).for_each(|_| self.state.sweep_values(Sweep::Live));
        if self.shortlist.is_scan_due(number) {
            (0..SWEEPS_PER_SCAN).for_each(|_| self.state.sweep_values(Sweep::All));
        }
        let turns_left = (self.state.game.free_left - 1) as f32;
        if let Some(wall) = self.cheap_wall(turns_left) {
            self.shortlist.clear();
            return wall;
        }
        let crush_cost = self.weights.crush_weight * turns_left;
        self.shortlist.choose(&mut Turn {
            number,
            state: &self.state,
            weights: &self.weights,
            crush_cost,
            rng,
        })
    }

    fn cheap_wall(&self, turns_left: f32) -> Option<CellIndex> {
        self.state.trap.walls().into_iter().find(|&wall| {
            self.state.game.rink.is_free(wall)
                && self.state.game.probability(wall) * turns_left < self.weights.max_wall_loss
        })
    }
}

/// Takes from `cells` one with next to no probability, or else the one with the least.
fn take_emptiest(game: &Simulation, cells: &mut Vec<CellIndex>) -> CellIndex {
    let (mut least, mut emptiest) = (f32::MAX, 0);
    for place in (0..cells.len()).rev() {
        let probability = game.probability(cells[place]);
        if probability <= least {
            (least, emptiest) = (probability, place);
            if least < NEGLIGIBLE {
                break;
            }
        }
    }
    cells.remove(emptiest)
}

/// Sweeps over the live segments each turn. One rock changes the values little, so few are needed.
fn sweeps_per_turn(turn: usize) -> usize {
    if turn < PRUNE_FROM_TURN { 2 } else { 1 }
}
