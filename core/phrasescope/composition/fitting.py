"""Fitting an operator to a space once: the weights are kept in memory and in the cache folder."""

import json
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from phrasescope.cache import Cache
from phrasescope.composition.examples import FEWEST_EXAMPLES, Examples, Rows, observed_examples
from phrasescope.composition.operator import Fit, Operator
from phrasescope.errors import FileError, PhrasescopeError
from phrasescope.progress import SILENT, Progress
from phrasescope.records import Record
from phrasescope.settings import Settings
from phrasescope.spaces.space import Space

#: Raise the version when any `learn` changes.
_ON_DISK = Cache("operators", ".fit", version=2)

_in_memory: WeakKeyDictionary[Space, dict[str, Fit]] = WeakKeyDictionary()


def kept_fit(space: Space, operator: Operator[Any], settings: Settings, rows: Rows = None) -> Fit | None:
    """The fit, if it needs no work beyond reading it."""
    if operator.learn is None or not space.phrases:
        return {}
    key = _key(operator, settings, rows)
    fits = _in_memory.setdefault(space, {})
    if key not in fits and (record := _ON_DISK.get([space.fingerprint, key])):
        fits[key] = {relation: part.arrays for relation, part in record.parts.items()}
    return fits.get(key)


def fitted(
    space: Space, operator: Operator[Any], settings: Settings, rows: Rows = None, progress: Progress = SILENT
) -> Fit:
    """The kept fit to the observed phrases (all, or some `rows` of them), made now if there is none."""
    fit = kept_fit(space, operator, settings, rows)
    if fit is None:
        key = _key(operator, settings, rows)
        fit = _in_memory[space][key] = _learn(observed_examples(space, rows), operator, settings, progress)
        parts = {relation: Record(arrays=weights) for relation, weights in fit.items()}
        try:
            _ON_DISK.put([space.fingerprint, key], Record(parts=parts))
        except FileError as error:
            progress.note(f"The fitted operator could not be kept for next time. {error}")
    return fit


def _learn(examples: Examples, operator: Operator[Any], settings: Settings, progress: Progress) -> Fit:
    if operator.learn is not None and len(examples) >= FEWEST_EXAMPLES:
        fit = operator.learn(examples, settings, progress)
        if not all(np.isfinite(array).all() for weights in fit.values() for array in weights.values()):
            raise PhrasescopeError(f"{operator.title} did not settle. The space's values may be too large.")
        return fit
    if operator.needs_fit:
        raise PhrasescopeError(
            f"{operator.title} needs at least {FEWEST_EXAMPLES} observed two-word phrases to learn from, "
            f"and there are {len(examples)}. Get more from a larger corpus."
        )
    return {}


def _key(operator: Operator[Any], settings: Settings, rows: Rows) -> str:
    """Sliders act after fitting, so their values are no part of the key."""
    shaping = {name: value for name, value in settings.values().items() if name not in operator.sliders}
    return json.dumps([operator.name, shaping, None if rows is None else np.asarray(rows).tolist()])
