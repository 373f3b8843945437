"""No composition at all: the vector that the phrase has from its own occurrences in a corpus."""

import numpy as np

from phrasescope.arrays import Floats
from phrasescope.composition.operator import Operands, Operator
from phrasescope.composition.phrases import Phrase
from phrasescope.settings import Settings
from phrasescope.spaces.expressions import leaves
from phrasescope.spaces.space import Space
from phrasescope.text.word_classes import VERB_OBJECT, WordClass, word_class


def observed_row(space: Space, phrase: Phrase) -> int | None:
    """The phrase's row in `space.phrases`, if it has one. "Win the battle" is kept there as "win battle"."""
    if space.phrases is None:
        return None
    words = leaves(phrase)
    row = space.phrases.index.get(" ".join(words))
    if row is None and len(words) == 3 and word_class(words[1]) == WordClass.DETERMINER:
        row = space.phrases.index.get(f"{words[0]} {words[2]}")
        relations = space.phrases.columns.get("relation")
        return row if row is not None and relations and relations[row] == VERB_OBJECT else None
    return row


def _is_observed(space: Space, phrase: Phrase) -> bool:
    return observed_row(space, phrase) is not None


def _look_up(operands: Operands, settings: Settings) -> Floats:
    """Parts of an observed phrase need not be observed themselves: they stay zero, and are not used."""
    phrases = operands.space.phrases
    assert phrases is not None
    rows = [observed_row(operands.space, phrase) for phrase in operands.phrases]
    vectors = np.zeros_like(operands.u)
    vectors[[row is not None for row in rows]] = phrases.rows([row for row in rows if row is not None])
    return vectors


OBSERVED = Operator(
    name="observed",
    title="Observed",
    summary="The whole phrase's own vector: what the others aim at.",
    settings=Settings,
    formula="seen in the corpus",
    apply=_look_up,
    covers=_is_observed,
)
