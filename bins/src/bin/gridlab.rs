//! The workbench, and the registry of the problems that it knows.

use gridlab_cli::Entry;

fn main() -> std::process::ExitCode {
    gridlab_cli::workbench_main(&[
        Entry::new::<gamble_on_ice::Ice>(),
        Entry::new::<mountain_game::Mountain>(),
        Entry::new::<park_tour::Park>(),
    ])
}
