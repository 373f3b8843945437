"""Training once for each value of one setting, to see how a score depends on it."""

import math
import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any
from unicodedata import normalize

from phrasescope.errors import PhrasescopeError, SettingError
from phrasescope.progress import SILENT, Progress
from phrasescope.settings import Settings, SettingSpec, Value, spell
from phrasescope.spaces.space import Space
from phrasescope.training.run import train
from phrasescope.training.trainer import Trainer, TrainingData

MAX_VALUES = 20
#: Scores this close to the best count as no worse.
TOLERANCE = 0.01
_USUAL_VALUES = {
    "dimensions": "10 25 50 100 200",
    "window": "1 2 5 10",
    "epochs": "1 2 5 10",
    "min_count": "2 5 10 20",
    "learning_rate": "0.01 0.025 0.05 0.1",
}


@dataclass(frozen=True)
class Sweep:
    """`score` gives a space's score and the number of items that it rests on, if it rests on any."""

    settings: Settings
    name: str
    values: tuple[Value, ...]
    score: Callable[[Space, Progress], tuple[float, int | None]]


@dataclass(frozen=True)
class SweepPoint:
    """`problem` says why there is no score: the run diverged, say."""

    value: Value
    score: float = math.nan
    items: int | None = None
    seconds: float = 0.0
    problem: str = ""


def run_sweep(
    trainer: Trainer[Any], data: TrainingData, sweep: Sweep, progress: Progress = SILENT
) -> list[SweepPoint]:
    """Each point is also reported as a snapshot. Stop keeps the points that are complete."""
    points = []
    for value in sweep.values:
        started = time.monotonic()
        try:
            space = train(trainer, data, sweep.settings.updated({sweep.name: value}), progress)
            point = SweepPoint(value, *sweep.score(space, progress), time.monotonic() - started)
        except SettingError as error:
            point = SweepPoint(value, problem=str(error))
        if progress.stopping:
            break
        points.append(point)
        progress.snapshot(point)
    return points


def final_loss(space: Space, progress: Progress) -> tuple[float, None]:
    loss = space.provenance.facts.get("loss")
    if not isinstance(loss, int | float):
        raise PhrasescopeError("This method has no loss. Score it on a file of ratings instead.")
    return loss, None


def read_values(spec: SettingSpec, typed: str) -> tuple[Value, ...]:
    """Values separated by commas or spaces. Numbers are put in order."""
    values = list(
        dict.fromkeys(spec.read(text) for text in re.findall(r"[^\s,;、]+", normalize("NFKC", typed)))
    )
    if not 2 <= len(values) <= MAX_VALUES:
        raise SettingError(
            spec.name, f"Give from 2 to {MAX_VALUES} values of {spec.name}, separated by spaces."
        )
    numbers = [value for value in values if isinstance(value, int | float)]
    return tuple(sorted(numbers) if len(numbers) == len(values) else values)


def suggested_values(spec: SettingSpec, present: Value) -> str:
    if spec.choices or spec.kind is bool:
        return " ".join(spec.choices or ("false", "true"))
    if spec.name in _USUAL_VALUES or not present or isinstance(present, str):
        return _USUAL_VALUES.get(spec.name, "")
    around = (
        spec.kind(f"{present * factor:.3g}" if spec.kind is float else present * factor)
        for factor in (0.25, 0.5, 1, 2, 4)
    )
    high = math.inf if spec.maximum is None else spec.maximum
    return " ".join(dict.fromkeys(spell(value) for value in around if (spec.minimum or 0) <= value <= high))


def best_and_enough(
    points: Sequence[SweepPoint], lower_is_better: bool
) -> tuple[SweepPoint, SweepPoint] | None:
    """The best point, and the first that comes within `TOLERANCE` of it."""
    scored = [point for point in points if math.isfinite(point.score)]
    if not scored:
        return None
    best = (min if lower_is_better else max)(scored, key=lambda point: point.score)
    return best, next(point for point in scored if abs(point.score - best.score) <= TOLERANCE)
