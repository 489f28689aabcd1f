//! The primal-dual hybrid gradient method, with Pock and Chambolle's diagonal step sizes (ICCV 2011), and
//! Halpern iteration as in Lu and Yang (arXiv:2407.16144). It is tested through the bounds that it gives.
//!
//! A step raises each variable by what it gains beyond the prices of its rows, and then raises each
//! price by how far its row is exceeded. The result is reflected, and pulled a little towards where
//! the run began, which damps the oscillation of the plain method.
//!
//! Invariant: between runs, variables lie from 0 to 1 and prices are not negative. A step takes time
//! linear in the terms. Nothing here has to be exact, as the bound checks the prices afresh.

use super::program::{LANES, Program};

/// How much longer the variables' steps are than the prices'. Of 0.5 to 4, this converged soonest.
const PRIMAL_WEIGHT: f32 = 2.0;

/// The weights with which a step mixes its plain result, the old point and the run's first point.
#[derive(Clone, Copy)]
struct Mix {
    stepped: f32,
    old: f32,
    anchor: f32,
}

impl Mix {
    const PLAIN: Mix = Mix { stepped: 1.0, old: 0.0, anchor: 0.0 };

    fn halpern(iteration: usize) -> Mix {
        let anchor = 1.0 / (iteration + 2) as f32;
        Mix { stepped: 2.0 * (1.0 - anchor), old: anchor - 1.0, anchor }
    }

    fn of(self, stepped: f32, old: f32, anchor: f32) -> f32 {
        self.stepped * stepped + self.old * old + self.anchor * anchor
    }
}

/// What a run keeps between its steps.
struct Run {
    anchor_values: Vec<f32>,
    anchor_prices: Vec<[f32; LANES]>,
    /// Per variable; 0 for padding, which therefore stays 0.
    step_sizes: Vec<f32>,
    /// Per variable, 1 less the prices of its rows.
    gains: Vec<f32>,
    /// Per variable, where a second step like its last would take it.
    extrapolated: Vec<f32>,
}

/// Brings the program's values and prices closer to optimal. Each call is a restart of the method.
pub fn iterate(program: &mut Program, iterations: usize) {
    let mut run = Run::new(program);
    for iteration in 0..iterations {
        // Reflection can leave the feasible ranges, so the last step is a plain one.
        let mix = if iteration + 1 < iterations { Mix::halpern(iteration) } else { Mix::PLAIN };
        run.step_values(&mut program.values, mix);
        run.step_prices(program, mix);
    }
}

/// Per variable, 1 less the prices of its rows: its reduced cost, with gains positive.
fn gains(program: &Program) -> Vec<f32> {
    let mut gains = vec![1.0; program.values.len()];
    for row in &program.rows {
        add_to_terms(&mut gains, &program.terms[row.terms()], row.prices.map(|price| -price));
    }
    gains
}

impl Run {
    fn new(program: &Program) -> Run {
        let variables = program.values.len();
        let mut row_counts = vec![0.0; variables];
        add_to_terms(&mut row_counts, &program.terms, [1.0; LANES]);
        let step_size = |(rows, &is_link): (f32, &bool)| {
            if is_link { PRIMAL_WEIGHT / rows.max(1.0) } else { 0.0 }
        };
        Run {
            anchor_values: program.values.clone(),
            anchor_prices: program.rows.iter().map(|row| row.prices).collect(),
            step_sizes: row_counts.into_iter().zip(&program.is_link).map(step_size).collect(),
            gains: gains(program),
            extrapolated: vec![0.0; variables],
        }
    }

    /// Also resets the gains, from which `step_prices` takes the new prices.
    fn step_values(&mut self, values: &mut [f32], mix: Mix) {
        let fixed = self.step_sizes.iter().zip(&self.anchor_values);
        let changing = values.iter_mut().zip(&mut self.gains).zip(&mut self.extrapolated);
        for (((value, gain), extrapolated), (step_size, &anchor)) in changing.zip(fixed) {
            let stepped = (*value + step_size * *gain).clamp(0.0, 1.0);
            *extrapolated = 2.0 * stepped - *value;
            *value = mix.of(stepped, *value, anchor);
            *gain = 1.0;
        }
    }

    fn step_prices(&mut self, program: &mut Program, mix: Mix) {
        for (row, anchor) in program.rows.iter_mut().zip(&self.anchor_prices) {
            let terms = &program.terms[row.terms()];
            let mut excess = [-(row.limit as f32); LANES];
            for &term in terms {
                let values = &self.extrapolated[term as usize..term as usize + LANES];
                excess = std::array::from_fn(|lane| excess[lane] + values[lane]);
            }
            let step_size = 1.0 / (PRIMAL_WEIGHT * terms.len() as f32);
            row.prices = std::array::from_fn(|lane| {
                let raised = row.prices[lane] + step_size * excess[lane];
                mix.of(if raised > 0.0 { raised } else { 0.0 }, row.prices[lane], anchor[lane])
            });
            add_to_terms(&mut self.gains, terms, row.prices.map(|price| -price));
        }
    }
}

/// Adds each lane's amount to that lane of every term.
#[inline]
fn add_to_terms(per_variable: &mut [f32], terms: &[u32], amounts: [f32; LANES]) {
    for &term in terms {
        let lanes = &mut per_variable[term as usize..term as usize + LANES];
        let sums: [f32; LANES] = std::array::from_fn(|lane| lanes[lane] + amounts[lane]);
        lanes.copy_from_slice(&sums);
    }
}
