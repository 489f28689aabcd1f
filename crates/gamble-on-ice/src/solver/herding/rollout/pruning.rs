//! When to stop playing a rollout.
//!
//! | Figure | What it is | The rollout stops if it |
//! |---|---|---|
//! | `Simulation::loss` | What the rocks so far have cost | reaches the incumbent |
//! | `Forecast::outlook` | That, and what is stranded will cost | is above a rival's, or leaves no room below the incumbent |

/// The last cell standing holds half of the probability at most, so every game loses this much.
pub const UNAVOIDABLE_LOSS: f64 = 0.5;
/// No rollout is pruned before this turn, as stranded probability is often freed again until then.
pub const PRUNE_FROM_TURN: usize = 96;

/// What a rollout's latest check says of its final loss.
#[derive(Clone, Copy, Default)]
pub struct Forecast {
    /// As often too high as too low, but in the same way for similar games, so it serves to compare them.
    pub outlook: f64,
    /// The probability on its way to the trap.
    pub on_its_way: f32,
}

/// The games that a rollout is measured against.
#[derive(Clone, Copy)]
pub struct Pruning {
    /// The loss to beat. Without one, a rollout is never given up.
    pub incumbent: Option<f64>,
    /// For a new trap, the outlook to beat.
    pub rival_outlook: Option<f64>,
}

impl Pruning {
    /// Whether a game with this loss after so many turns looks unable to beat the incumbent.
    pub fn is_hopeless(&self, turns: usize, loss: f64, forecast: Forecast) -> bool {
        let is_outdone = |incumbent| {
            let rival_outlook = self.rival_outlook.unwrap_or(f64::MAX);
            let looks_worse = forecast.outlook + UNAVOIDABLE_LOSS >= incumbent
                || forecast.outlook > rival_outlook;
            loss >= incumbent || turns > PRUNE_FROM_TURN && looks_worse
        };
        self.incumbent.is_some_and(is_outdone)
    }
}
