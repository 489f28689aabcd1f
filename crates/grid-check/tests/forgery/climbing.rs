//! Hill climbing over the choices that a forger makes.

use grid_core::Rng;

/// A group keeps its choices when the number of choices before it changes.
enum Choice {
    Number(i64),
    Group(Vec<Choice>),
}

/// Repeats the choices of an earlier certificate, but for a few.
pub struct Chooser<'a> {
    earlier: &'a [Choice],
    made: Vec<Choice>,
    change_rate: f64,
    rng: &'a mut Rng,
}

/// The lowest bound that so many steps reach, and its certificate.
pub fn climb(
    steps: usize,
    rng: &mut Rng,
    forge: impl Fn(&mut Chooser) -> String,
    check: impl Fn(&str) -> grid_check::Result<i64>,
) -> (i64, String) {
    let (mut choices, mut lowest) = (Vec::new(), (i64::MAX, String::new()));
    for _ in 0..steps {
        let change_rate = 2.0 / count(&choices) as f64;
        let mut chooser = Chooser { earlier: &choices, made: Vec::new(), change_rate, rng };
        let text = forge(&mut chooser);
        // Taking equal bounds too lets the climb cross the plateaus that rounding makes.
        if let Some(bound) = check(&text).ok().filter(|&bound| bound <= lowest.0) {
            (choices, lowest) = (chooser.made, (bound, text));
        }
    }
    lowest
}

fn count(choices: &[Choice]) -> usize {
    let own = |choice: &Choice| if let Choice::Group(group) = choice { count(group) } else { 1 };
    choices.iter().map(own).sum()
}

impl Chooser<'_> {
    /// `draw` is given the number that it replaces, if there is one.
    fn choose(&mut self, draw: impl FnOnce(Option<i64>, &mut Rng) -> i64) -> i64 {
        let number = match self.earlier.get(self.made.len()) {
            Some(&Choice::Number(earlier)) if self.rng.unit() >= self.change_rate => earlier,
            Some(&Choice::Number(earlier)) => draw(Some(earlier), self.rng),
            _ => draw(None, self.rng),
        };
        self.made.push(Choice::Number(number));
        number
    }

    pub fn below(&mut self, end: usize) -> usize {
        self.choose(|_, rng| rng.below(end) as i64) as usize % end
    }

    pub fn one_of<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    /// A new choice is true with this probability, and a change turns it over.
    pub fn chance(&mut self, probability: f64) -> bool {
        let fresh = |rng: &mut Rng| (rng.unit() < probability).into();
        self.choose(|earlier, rng| earlier.map_or_else(|| fresh(rng), |flag| 1 ^ flag)) == 1
    }

    /// A number that starts at 0, and changes by steps of 1 to 2,048.
    pub fn offset(&mut self) -> i64 {
        let step = |rng: &mut Rng| [-1, 1][rng.below(2)] << rng.below(12);
        self.choose(|earlier, rng| earlier.map_or(0, |offset| offset + step(rng)))
    }

    pub fn group<T>(&mut self, make: impl FnOnce(&mut Chooser) -> T) -> T {
        let earlier = match self.earlier.get(self.made.len()) {
            Some(Choice::Group(earlier)) => &earlier[..],
            _ => &[],
        };
        let mut inner =
            Chooser { earlier, made: Vec::new(), change_rate: self.change_rate, rng: self.rng };
        let item = make(&mut inner);
        self.made.push(Choice::Group(inner.made));
        item
    }

    /// Up to `most` items. A new list has each with this probability.
    pub fn some<T>(
        &mut self,
        most: usize,
        probability: f64,
        mut make: impl FnMut(&mut Chooser) -> T,
    ) -> Vec<T> {
        let mut item = |inner: &mut Chooser| inner.chance(probability).then(|| make(inner));
        self.group(|list| (0..most).filter_map(|_| list.group(&mut item)).collect())
    }
}
