"""What an operator declares. Its `apply` is only its formula, on a batch; `Composer` does the rest."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np

from phrasescope.arrays import Array, Floats, Ints, cosine
from phrasescope.composition.learning import Examples
from phrasescope.composition.phrases import Phrase
from phrasescope.errors import PhrasescopeError
from phrasescope.progress import Progress
from phrasescope.settings import Method, S
from phrasescope.spaces.expressions import leaves
from phrasescope.spaces.lookup import require_word
from phrasescope.spaces.space import Space


class Codes:
    """Plain vectors, compared by cosine. An operator whose results are something else has a subclass."""

    are_vectors = True
    #: What a `glimpse` shows.
    caption = "Values"

    def encode(self, vectors: Floats, settings: Any) -> Floats:
        """The codes of words, from their vectors."""
        return vectors

    def compare(self, first: Floats, second: Floats, dimensions: int) -> Floats:
        """The similarity of each row of `first` to that row of `second`, in a space of `dimensions`."""
        return cosine(first, second)

    def expand(self, codes: Floats, dimensions: int) -> Floats:
        """The vectors that the codes stand for."""
        return codes

    def glimpse(self, code: Floats, dimensions: int) -> Floats:
        """Enough of one code's vector to draw."""
        return code


Weights: TypeAlias = Mapping[str, Array]
#: Weights by relation. Those under `ANY` serve wherever a relation has none of its own.
Fit: TypeAlias = Mapping[str, Weights]


@dataclass(frozen=True)
class Operands:
    """A batch of `phrases` of one shape and one relation. `u` and `v` hold a row for each one's halves.

    `u_heads` are the space's rows of the first halves' head words.
    """

    space: Space
    phrases: Sequence[Phrase]
    u: Floats
    v: Floats
    u_heads: Ints
    relation: str
    weights: Weights

    @property
    def rows(self) -> Ints:
        """The space's rows of each phrase's words."""
        return np.array([[require_word(self.space, word) for word in leaves(each)] for each in self.phrases])


@dataclass(frozen=True)
class Slider:
    """The useful range of a setting. If the setting is auto and nothing is fitted, it is `fallback`."""

    symbol: str
    low: float
    high: float
    fallback: float


@dataclass(frozen=True, kw_only=True)
class Operator(Method[S]):
    """A way to make one vector of two.

    `learn` fits weights to observed phrases. A weight named after one of the `sliders` is that setting's
    best value; such an operator also works unfitted, while any other that learns `needs_fit`.
    `learn_from_words` fits to the space's words instead. `model` identifies any outside model that the
    fit depends on, and raises if it is missing.
    `covers` is for an operator that has no result for some phrases. `remark` says what a user should know
    of the result for the one phrase in its operands. `reformulate` is for settings that change the formula.
    """

    formula: str
    apply: Callable[[Operands, S], Floats]
    learn: Callable[[Examples, S, Progress], Fit] | None = None
    learn_from_words: Callable[[Space, S, Progress], Fit] | None = None
    model: Callable[[Space, S], object] | None = None
    sliders: Mapping[str, Slider] = field(default_factory=dict)
    in_word_space: bool = True
    uses_relation: bool = False
    most_dimensions: int | None = None
    codes: Codes = field(default_factory=Codes)
    covers: Callable[[Space, Phrase], bool] | None = None
    reformulate: Callable[[S], str] | None = None
    remark: Callable[[Operands, S], str] | None = None

    @property
    def needs_fit(self) -> bool:
        return bool(self.learn or self.learn_from_words) and not self.sliders

    @property
    def needs_phrases(self) -> bool:
        return (self.needs_fit and self.learn is not None) or self.covers is not None

    def takes(self, space: Space) -> bool:
        """Whether the space is of a size for this operator."""
        return self.most_dimensions is None or space.dimensions <= self.most_dimensions

    def formula_with(self, settings: S) -> str:
        return self.formula if self.reformulate is None else self.reformulate(settings)

    def unavailable(self, space: Space, settings: S | None = None) -> str | None:
        """Why the operator cannot be used in this space, or None if it can."""
        if not self.takes(space):
            return (
                f"{self.title} takes up to {self.most_dimensions:,} dimensions, "
                f"and this space has {space.dimensions:,}. Choose a smaller space or another operator."
            )
        if self.needs_phrases and not space.phrases:
            return f"{self.title} needs observed phrases, and this space has none. Get them from a corpus."
        try:
            if self.model:
                self.model(space, settings or self.settings())
        except PhrasescopeError as error:
            return str(error)
        return None
