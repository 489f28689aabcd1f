//! The terms on which cases were run, and how they differ.

use super::CaseRecord;

/// A note lists this many of a term's values at most.
const LISTED_VALUES: usize = 3;
const HASH_DIGITS: usize = 12;

/// Something that must be the same for scores to be those of one solver on one footing.
pub(crate) struct Term {
    pub name: &'static str,
    /// Its value as text, if the case has one.
    pub value: fn(&CaseRecord) -> Option<String>,
}

/// The solver's terms, and then the two limits.
pub(crate) const TERMS: [Term; 4] = [
    Term {
        name: "command",
        value: |case| case.was_run().then(|| format!("`{}`", command_line(&case.command))),
    },
    Term {
        name: "hash of the solver's files",
        value: |case| {
            let hashes = case.solver_sha256.iter().chain(case.argument_sha256.values());
            hashes.map(|hash| format!("{hash:.HASH_DIGITS$}")).reduce(|a, b| format!("{a}+{b}"))
        },
    },
    Term {
        name: "time limit",
        value: |case| case.was_run().then(|| format!("{} s", case.time_limit)),
    },
    Term { name: "memory limit", value: |case| Some(format!("{} MiB", case.memory_limit_mib?)) },
];

/// The words as a shell would take them.
pub fn command_line(command: &[String]) -> String {
    shlex::try_join(command.iter().map(String::as_str)).unwrap_or_else(|_| format!("{command:?}"))
}

/// A sentence for each way in which the solver or the limits are not the same in all of `cases`.
pub fn differences(cases: &[CaseRecord]) -> Vec<String> {
    TERMS.iter().filter_map(|term| term.difference(cases.iter())).collect()
}

/// The same for two runs that are compared. Their solvers are meant to differ, but their limits are not.
pub fn differences_between(old: &[CaseRecord], new: &[CaseRecord]) -> Vec<String> {
    let [solver @ .., time, memory] = &TERMS;
    let within = |cases| solver.iter().map(move |term| term.difference(<[_]>::iter(cases)));
    let limits = [time, memory].map(|term| term.difference(old.iter().chain(new)));
    within(old).chain(within(new)).chain(limits).flatten().collect()
}

impl Term {
    fn difference<'a>(&self, cases: impl Iterator<Item = &'a CaseRecord>) -> Option<String> {
        let mut values = Vec::new();
        for value in cases.filter_map(self.value) {
            if values.len() <= LISTED_VALUES && !values.contains(&value) {
                values.push(value);
            }
        }
        if let Some(extra) = values.get_mut(LISTED_VALUES) {
            *extra = "others".into();
        }
        let (last, earlier) = values.split_last()?;
        (!earlier.is_empty())
            .then(|| format!("the {} differs: {} and {last}", self.name, earlier.join(", ")))
    }
}
