//! Solves one case of mountain.

fn main() -> std::process::ExitCode {
    gridlab_cli::solver_main::<mountain_game::Mountain>()
}
