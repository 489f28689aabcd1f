//! Solves one case of park.

fn main() -> std::process::ExitCode {
    gridlab_cli::solver_main::<park_tour::Park>()
}
