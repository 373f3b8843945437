"""The one value that every part of the engine makes or takes."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, Self, TypeVar

import numpy as np

from phrasescope.arrays import Array, Floats, Ints, Matrix, dense, row_lengths
from phrasescope.errors import PhrasescopeError
from phrasescope.records import Record
from phrasescope.settings import Value
from phrasescope.spaces.word_index import word_index

if TYPE_CHECKING:
    from phrasescope.spaces.search import Among, Neighbour


@dataclass(frozen=True)
class Provenance:
    """How a space was made: `method` names a trainer, or is empty for vectors made elsewhere."""

    method: str = ""
    settings: Mapping[str, Value] = field(default_factory=dict)
    sources: tuple[str, ...] = ()
    facts: Mapping[str, Value] = field(default_factory=dict)


class Attachment(Protocol):
    """Something that travels with a space but belongs to the code that makes it: senses, say."""

    KEY: ClassVar[str]

    def to_record(self) -> Record: ...

    @classmethod
    def from_record(cls, record: Record) -> Self: ...


A = TypeVar("A", bound=Attachment)


@dataclass(frozen=True, eq=False, repr=False)
class Space:
    """Distinct words, most frequent first where that is known, and a float32 row for each. Immutable.

    `vectors` is a NumPy array or a SciPy `csr_array`. `phrases` holds the observed phrases in the same
    dimensions, each spelled with a space between its words. `columns` holds text about each row, such
    as a phrase's `relation`. `contexts` names the dimensions of a count space.
    """

    words: tuple[str, ...]
    vectors: Matrix
    counts: Ints | None = None
    phrases: Space | None = None
    contexts: tuple[str, ...] | None = None
    columns: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    provenance: Provenance = Provenance()
    notes: tuple[str, ...] = ()
    attachments: Mapping[str, Record] = field(default_factory=dict)

    def __post_init__(self) -> None:
        vectors: Any = self.vectors.astype(np.float32, copy=False)
        if isinstance(vectors, np.ndarray):
            vectors = np.ascontiguousarray(vectors).view()
            vectors.flags.writeable = False
        object.__setattr__(self, "vectors", vectors)
        object.__setattr__(self, "words", tuple(self.words))
        if vectors.ndim != 2 or vectors.shape[0] != len(self.words):
            raise PhrasescopeError(f"{len(self.words)} words need a row each, not the shape {vectors.shape}.")

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: object) -> bool:
        return word in self.index

    def __repr__(self) -> str:
        return f"<Space of {len(self):,} words in {self.dimensions:,} dimensions>"

    @property
    def dimensions(self) -> int:
        return int(self.vectors.shape[1])

    @property
    def is_sparse(self) -> bool:
        return not isinstance(self.vectors, np.ndarray)

    @cached_property
    def index(self) -> Mapping[str, int]:
        """The row of each word, by its exact spelling. `lookup.find_word` reads what users type."""
        return word_index(self.words)

    @cached_property
    def lengths(self) -> Floats:
        """The Euclidean length of each row."""
        return row_lengths(self.vectors)

    @cached_property
    def fingerprint(self) -> str:
        """The key of what is cached on disk for a space: its words, values, counts, columns and phrases."""
        outline = [self.vectors.shape, [*self.columns], self.phrases.fingerprint if self.phrases else ""]
        digest = hashlib.sha256(json.dumps(outline).encode())
        for texts in (self.words, *self.columns.values()):
            # In slices, since encoding millions of words at once would hold the GIL.
            for start in range(0, len(texts), 50_000):
                digest.update(json.dumps(texts[start : start + 50_000]).encode())
        vectors = self.vectors
        arrays: list[Array] = (
            [vectors] if isinstance(vectors, np.ndarray) else [vectors.data, vectors.indices, vectors.indptr]
        )
        for array in arrays if self.counts is None else [*arrays, self.counts]:
            digest.update(np.ascontiguousarray(array).data)
        return digest.hexdigest()[:32]

    def rows(self, rows: Sequence[int] | Ints) -> Floats:
        """Some rows as a dense array, whether or not the space is sparse."""
        return dense(self.vectors[np.asarray(rows, dtype=np.intp)])

    def attachment(self, kind: type[A]) -> A | None:
        record = self.attachments.get(kind.KEY)
        return None if record is None else kind.from_record(record)

    def attach(self, attachment: Attachment) -> Space:
        return replace(self, attachments={**self.attachments, attachment.KEY: attachment.to_record()})

    def neighbours(self, query: str, k: int = 10, among: Among = "words") -> list[Neighbour]:
        """The `k` nearest by cosine to a word, a phrase or an expression, without the query's own words."""
        from phrasescope.spaces.query import neighbours

        return neighbours(self, query, k, among)
