"""The settings and the forecasts of cost that the counting methods share."""

from dataclasses import dataclass

from phrasescope.limits import MAX_DIMENSIONS
from phrasescope.settings import setting
from phrasescope.training.settings import CorpusSettings, PhraseSettings, dimensions_setting
from phrasescope.training.trainer import CorpusSize, Cost


def contexts_setting(default: int) -> int:
    help = "How many of the most frequent words are counted as contexts. Each is a dimension."
    return setting(default, help, minimum=1, maximum=MAX_DIMENSIONS)


def smoothing_setting() -> float:
    help = "Contexts' counts are raised to this power, so that rare ones are not overrated. 1 leaves them."
    return setting(0.75, help, minimum=0, maximum=1, advanced=True)


def significance_setting() -> float:
    help = "Keep only contexts more frequent than chance by this log-likelihood ratio (G²). 0 keeps all."
    return setting(0.0, help, minimum=0, advanced=True)


def power_setting(default: float) -> float:
    help = "Dimensions are scaled by their singular values to this power. With 0 all count alike."
    return setting(default, help, minimum=0, maximum=1, advanced=True)


@dataclass(frozen=True, kw_only=True)
class SvdSettings(PhraseSettings, CorpusSettings):
    dimensions: int = dimensions_setting()
    epochs: int = setting(
        5, "How many passes over the matrix refine its factors.", minimum=1, maximum=1000, advanced=True
    )


def distinct_pairs(size: CorpusSize, window: int, contexts: int) -> float:
    """A power law fitted to Wikipedia text of 0.1 to 10 million tokens, phrases' pairs included."""
    contexts = min(contexts, size.words)
    pairs: float = 5.2 * (2 * window * size.tokens) ** 0.83 * (contexts / size.words) ** 0.23
    return min(pairs, size.words * contexts)


def counting_cost(size: CorpusSize, window: int, contexts: int) -> Cost:
    pairs = distinct_pairs(size, window, contexts)
    return Cost(
        size.tokens * (60 + 6 * window) * 1e-9 + pairs * 2e-8, 22 * pairs + 20 * min(size.tokens, 4e6)
    )


def svd_cost(size: CorpusSize, settings: SvdSettings, counting: Cost, cells: float) -> Cost:
    width = settings.dimensions + 24
    a_pass = cells * width * 4e-10 + size.words * width**2 * 3e-10
    tables = 4 * width * (7 * size.words + 2 * settings.phrases)
    return Cost(
        counting.core_seconds + (settings.epochs + 1) * a_pass, counting.memory + tables, settings.epochs
    )
