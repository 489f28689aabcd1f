"""Tunes solver.py with Optuna, and stops a trial once its first cases show that it is worse."""

import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import optuna

SOLVER = Path(__file__).with_name("solver.py")
CASES = ["mountain", "--seeds", "0-19", "--size", "5"]
TRIALS = 12


def objective(trial: optuna.Trial) -> float:
    weights = [trial.suggest_float(name, -1, 1) for name in ["height", "length"]]
    solver = [sys.executable, str(SOLVER), *map(str, weights)]
    scores: list[int] = []
    with tempfile.TemporaryDirectory() as folder:
        command = ["gridlab", "run", *CASES, "--jsonl", "--out", folder, "--", *solver]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as run:
            for line in run.stdout or []:
                case = json.loads(line)
                scores.append(case["score"])
                # The pruner pairs this trial's cases with the best trial's by their step.
                trial.report(case["score"], step=case["seed"])
                if trial.should_prune():
                    run.terminate()
                    raise optuna.TrialPruned(f"It lost on {len(scores)} cases.")
    if run.returncode != 0:
        raise subprocess.CalledProcessError(run.returncode, command)
    return statistics.mean(scores)


def main() -> None:
    study = optuna.create_study(
        direction="maximize",
        sampler=optuna.samplers.TPESampler(seed=0, n_startup_trials=5),
        pruner=optuna.pruners.WilcoxonPruner(p_threshold=0.1),
    )
    study.optimize(objective, n_trials=TRIALS)
    pruned = study.get_trials(states=[optuna.trial.TrialState.PRUNED])
    print(f"Best: {study.best_value} with {study.best_params}")
    print(f"Pruned: {len(pruned)} of {TRIALS} trials")


if __name__ == "__main__":
    main()
