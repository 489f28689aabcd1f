//! The workbench, and the registry of the problems that it knows.

use gamble_on_ice::Ice;
use gridlab_cli::Entry;
use mountain_game::Mountain;
use park_tour::Park;

fn main() -> std::process::ExitCode {
    gridlab_cli::workbench_main(&[
        Entry::new::<Ice>().with_explain::<Ice>(),
        Entry::new::<Mountain>().with_explain::<Mountain>(),
        Entry::new::<Park>().with_explain::<Park>(),
    ])
}
