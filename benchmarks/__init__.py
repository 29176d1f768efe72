"""The evaluation lab: speed, accuracy and simulated typing, for any input method.

Text goes: clauses → typist (through a driver) → logs → scores → tables and report.
A name's module is imported when the name is first used.
"""

from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .accuracy import Accuracy, evaluate
    from .adaptation import classes_of, score_by_class, steps_of
    from .alignment import string_distance
    from .clauses import Clause, read_clauses
    from .drivers import installed_peers, open_driver
    from .drivers.driver import Driver, MissingEngineError, Pick
    from .effort import efforts_of
    from .logs import Entry, Run, Setting, read_logs, write_log
    from .metrics import Counts, counts_of, error_ratio, fitts_time, hick_time, maximally_amortized_cost, msd_error_rate
    from .report import write_plots, write_report
    from .scores import reuse_curve, score_entries, score_runs
    from .simulation import settings_for, sweep
    from .speed import measure_speed
    from .typist import type_text

_NAMES = {
    "accuracy": "Accuracy evaluate",
    "adaptation": "classes_of score_by_class steps_of",
    "alignment": "string_distance",
    "clauses": "Clause read_clauses",
    "drivers": "installed_peers open_driver",
    "drivers.driver": "Driver MissingEngineError Pick",
    "effort": "efforts_of",
    "logs": "Entry Run Setting read_logs write_log",
    "metrics": "Counts counts_of error_ratio fitts_time hick_time maximally_amortized_cost msd_error_rate",
    "report": "write_plots write_report",
    "scores": "reuse_curve score_entries score_runs",
    "simulation": "settings_for sweep",
    "speed": "measure_speed",
    "typist": "type_text",
}
__all__ = [
    "Accuracy",
    "Clause",
    "Counts",
    "Driver",
    "Entry",
    "MissingEngineError",
    "Pick",
    "Run",
    "Setting",
    "classes_of",
    "counts_of",
    "efforts_of",
    "error_ratio",
    "evaluate",
    "fitts_time",
    "hick_time",
    "installed_peers",
    "maximally_amortized_cost",
    "measure_speed",
    "msd_error_rate",
    "open_driver",
    "read_clauses",
    "read_logs",
    "reuse_curve",
    "score_by_class",
    "score_entries",
    "score_runs",
    "settings_for",
    "steps_of",
    "string_distance",
    "sweep",
    "type_text",
    "write_log",
    "write_plots",
    "write_report",
]


def __getattr__(name: str) -> object:
    for module, names in _NAMES.items():
        if name in names.split():
            return getattr(import_module(f".{module}", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
