"""The gates that `syngcn` learned, and what they make of a sentence's arcs."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Self

import numpy as np

from phrasescope.arrays import Floats
from phrasescope.errors import PhrasescopeError
from phrasescope.reading.conllu import Sentence
from phrasescope.records import Record
from phrasescope.spaces.space import Space
from phrasescope.text.preparation import Preparation


class GatedArc(NamedTuple):
    """Between two places in a sentence, counted from 0. Each gate is from 0 (shut) to 1 (open)."""

    dependent: int
    head: int
    label: str
    to_head: float
    to_dependent: float


@dataclass(frozen=True, eq=False)
class Gates:
    """Those of the first layer. `unknown` is the vector that stands for any rare word.

    Row 2·l of `weights` is [ŵ, b̂] of label l towards the head, and the next row is that towards the
    dependent. The last two rows serve all other labels.
    """

    KEY: ClassVar[str] = "gates"

    labels: tuple[str, ...]
    weights: Floats
    unknown: Floats

    def to_record(self) -> Record:
        return Record(
            arrays={"weights": self.weights, "unknown": self.unknown}, strings={"labels": self.labels}
        )

    @classmethod
    def from_record(cls, record: Record) -> Self:
        return cls(record.strings["labels"], record.arrays["weights"], record.arrays["unknown"])


def spelled(form: str, preparation: Preparation) -> str:
    """A parser's token as the space spells it. Empty for punctuation."""
    is_punctuation = preparation.split_punctuation and not any(map(str.isalnum, form))
    return "" if is_punctuation else preparation.spelling(form)


def gated_arcs(space: Space, sentence: Sentence) -> tuple[list[GatedArc], list[str]]:
    """The arcs between words, and notes on the words and labels that the space was not trained on."""
    gates = space.attachment(Gates)
    if gates is None:
        raise PhrasescopeError("This space has no gates. Train one with syngcn.")
    words = [spelled(form, space.attachment(Preparation) or Preparation()) for form in sentence.words]

    def gate(relation: int, sender: str) -> float:
        vector = space.rows([space.index[sender]])[0] if sender in space else gates.unknown
        return float(1 + np.tanh(gates.weights[relation] @ np.append(vector, 1) / 2)) / 2

    arcs, strange = [], []
    for place, (word, head, label) in enumerate(zip(words, sentence.heads, sentence.labels, strict=True)):
        if head and word and words[head - 1]:
            row = 2 * (*gates.labels, label).index(label)
            strange += [label] * (label not in gates.labels)
            arcs.append(GatedArc(place, head - 1, label, gate(row, word), gate(row + 1, words[head - 1])))
    rare = [word for word in words if word and word not in space]
    notes = [f"Read as any rare word: {', '.join(dict.fromkeys(rare))}."] if rare else []
    notes += [f"Labels without gates of their own: {', '.join(dict.fromkeys(strange))}."] if strange else []
    return arcs, notes
