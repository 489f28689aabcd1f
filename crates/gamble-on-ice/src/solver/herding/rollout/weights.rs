//! The weights of a rollout's greedy choice. No one setting suits every rink, so the race varies them.

use grid_core::Rng;

#[derive(Clone, Copy, Debug)]
pub struct Weights {
    /// The discount per turn in the values.
    pub value_discount: f32,
    /// What a unit of loss from crushing costs, in value.
    pub crush_weight: f32,
    /// What a unit of probability cut off from the trap costs, in value.
    pub cutoff_weight: f32,
    /// The value that the charge for cutting off gives to stranded probability, in the first turn.
    pub hope: f32,
    /// Gains are raised at random by up to this share.
    pub noise: f32,
    /// A wall of the trap is built as soon as that loses less than this.
    pub max_wall_loss: f32,
    /// Herding ends when waiting would leave less probability than this on its way to the trap.
    pub herded_threshold: f32,
}

impl Weights {
    /// The setting with which each trap is first tried.
    pub const USUAL: Weights = Weights {
        value_discount: 0.99,
        crush_weight: 3.0,
        cutoff_weight: 40.0,
        hope: 0.03,
        noise: 0.2,
        max_wall_loss: 0.002,
        herded_threshold: 1e-6,
    };

    /// A setting near the usual one.
    pub fn random(rng: &mut Rng) -> Weights {
        // The factor is from 1/4 to 4, and more often small, much like a log-uniform draw.
        let mut vary = |usual: f32| usual * (0.5 + 1.5 * rng.unit() as f32).powi(2);
        let usual = Weights::USUAL;
        Weights {
            value_discount: 1.0 - vary(1.0 - usual.value_discount),
            crush_weight: vary(usual.crush_weight / 2.0),
            cutoff_weight: vary(usual.cutoff_weight),
            noise: vary(usual.noise),
            hope: usual.hope * (3.0 * rng.unit() as f32 - 1.0).max(0.0),
            ..usual
        }
    }

    /// This setting with up to 100 times the care not to crush anything. Herding is then slower, but
    /// the last fraction of a point decides whether a game meets the bound.
    pub fn polished(self, rng: &mut Rng) -> Weights {
        let care = 100f32.powf(rng.unit() as f32);
        Weights {
            crush_weight: self.crush_weight * care,
            max_wall_loss: self.max_wall_loss / (care * care),
            herded_threshold: self.herded_threshold / care,
            ..self
        }
    }
}
