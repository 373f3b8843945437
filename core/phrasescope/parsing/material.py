"""What a parser is trained from, and what training reports."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

from phrasescope.parsing.binary import Node, binarise, restore
from phrasescope.parsing.candidates import Candidates, Inventory
from phrasescope.parsing.constraints import UNCONSTRAINED
from phrasescope.parsing.parser import Parser
from phrasescope.parsing.scoring import matches, summed
from phrasescope.parsing.tokens import Tokenisation, model_forms
from phrasescope.parsing.trees import Tree
from phrasescope.parsing.word_vectors import WordVectors
from phrasescope.progress import Progress
from phrasescope.spaces.space import Provenance


class Pass(NamedTuple):
    """The snapshot that training reports. `score` is a percentage on the dev trees, named by `measure`."""

    stage: str
    number: int
    loss: float | None
    score: float
    measure: str

    def __str__(self) -> str:
        loss = "" if self.loss is None else f"loss {self.loss:.2f}, "
        return f"{self.stage}, pass {self.number}: {loss}dev {self.measure} {self.score:.2f}"


@dataclass(frozen=True, eq=False)
class Material:
    """`roots`, `gold` and `forms` hold each training tree binarised, as arrays, and as words."""

    roots: Sequence[Node]
    gold: Sequence[Candidates]
    forms: Sequence[Sequence[str]]
    dev: Sequence[Tree]
    inventory: Inventory
    tokenisation: Tokenisation
    provenance: Provenance
    vectors: WordVectors | None

    @classmethod
    def prepared(
        cls,
        trees: Sequence[Tree],
        dev: Sequence[Tree],
        provenance: Provenance,
        vectors: WordVectors | None,
        progress: Progress,
    ) -> Self:
        progress.stage("Binarising the trees", 2 * len(trees))
        roots, sentences, forms, gold = [], [], [], []
        for tree in trees:
            roots.append(binarise(tree))
            sentences.append(tree.words())
            forms.append(model_forms(sentences[-1]))
            progress.advance()
        inventory = Inventory.of(progress.checking(roots))
        for root in roots:
            gold.append(inventory.arrays(root))
            progress.advance()
        return cls(roots, gold, forms, dev, inventory, Tokenisation.learn(sentences), provenance, vectors)

    @cached_property
    def dev_forms(self) -> list[list[str]]:
        return [model_forms(tree.words()) for tree in self.dev]

    def dev_f1(self, guesses: Iterable[Node]) -> float:
        return summed(matches(gold, restore(guess)) for gold, guess in zip(self.dev, guesses, strict=True)).f1

    def judge(self, parser: Parser, progress: Progress) -> float:
        """A parser's F1 on the dev trees."""
        found = parser.score_candidates(self.dev_forms, 1, UNCONSTRAINED, progress)
        pairs = zip(found, self.dev_forms, strict=True)
        return self.dev_f1(parser.tree(scored, scored.best, forms) for scored, forms in pairs)
