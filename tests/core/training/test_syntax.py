import sys

import numpy as np
import pytest
from scipy.special import expit

from phrasescope import load, save
from phrasescope.errors import PhrasescopeError
from phrasescope.reading.conllu import Sentence
from phrasescope.spaces.query import neighbours
from phrasescope.training.run import train
from phrasescope.training.syntax.deps import DEPS, collapsed
from phrasescope.training.syntax.gates import Gates, gated_arcs
from phrasescope.training.syntax.parsed import Trees, _pipeline, parse_typed
from phrasescope.training.syntax.syngcn import SYNGCN
from phrasescope.training.trainer import TrainingData
from planted_syntax import conllu, planted_conllu


@pytest.fixture
def parsed(tmp_path):
    (tmp_path / "planted.conllu").write_text(planted_conllu())
    return tmp_path / "planted.conllu"


def trained(trainer, path, **values):
    usual = {"dimensions": 12, "epochs": 4, "subsample": 0, "threads": 1}
    return train(trainer, TrainingData([path]), trainer.settings().updated(usual | values))


@pytest.mark.parametrize(("trainer", "values"), [(DEPS, {}), (SYNGCN, {}), (SYNGCN, {"layers": 2})])
def test_nearest_words_share_their_role_and_topic(parsed, trainer, values):
    space = trained(trainer, parsed, **values)
    alike = [neighbours(space, word, 1)[0].word[:-1] == word[:-1] for word in space.words]
    assert len(alike) == 40 and np.mean(alike) >= 0.9
    assert np.array_equal(space.vectors, trained(trainer, parsed, **values).vectors)


def test_syngcn_tells_words_apart_by_their_arcs_alone(tmp_path):
    """All have the same neighbour, which a space without labels could not see past."""
    sentences = [
        conllu(["saw", f"{label}{number}"], [0, 1], ["root", label])
        for number in range(100)
        for label in ("nsubj", "obj")
    ]
    (tmp_path / "roles.conllu").write_text("".join(sentences * 20))
    space = trained(SYNGCN, tmp_path / "roles.conllu", subsample=1e-4, epochs=10)
    assert all(near.word.startswith("obj") for near in neighbours(space, "obj0", 90))


def test_gates_travel_with_the_space(parsed, tmp_path):
    save(trained(SYNGCN, parsed, epochs=1), tmp_path / "a.space")
    space = load(tmp_path / "a.space")
    sentence = Sentence(
        ["Subject0x1", "verb0x2", "stranger", "!"], [2, 0, 2, 2], ["nsubj", "root", "iobj", "punct"]
    )
    (subject, other), notes = gated_arcs(space, sentence)
    gates = space.attachment(Gates)
    up, down = gates.weights[2 * gates.labels.index("nsubj") :][:2]
    noun, verb = space.rows([space.index["subject0x1"], space.index["verb0x2"]])
    assert subject[:3] == (0, 1, "nsubj") and abs(subject.to_head - 0.5) > 1e-3
    assert subject[3:] == pytest.approx(
        (expit(up[:-1] @ noun + up[-1]), expit(down[:-1] @ verb + down[-1])), abs=1e-5
    )
    assert other.to_head == 0.5 and "stranger" in notes[0] and "iobj" in notes[1]


@pytest.mark.parametrize(
    ("heads", "labels"), [([0, 1], ("prep", "pobj")), ([2, 0], ("case", "obl"))], ids=["Stanford", "UD"]
)
def test_prepositions_collapse(heads, labels):
    eat, with_, forks = tokens = np.array([7, 8, 9])
    trees = collapsed(Trees(tokens, np.array([1, 2]), np.array(heads), np.array([0, 1])), labels)
    assert (*tokens[trees.dependents], *tokens[trees.heads], *trees.labels) == (
        forks,
        eat,
        len(labels) + with_,
    )


def test_raw_text_without_spacy_says_how_to_install_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    _pipeline.cache_clear()
    (tmp_path / "raw.txt").write_text("The cat sat on the mat.")
    with pytest.raises(PhrasescopeError, match=r"pip install spacy.*spacy download en_core_web_sm"):
        trained(SYNGCN, tmp_path / "raw.txt")


def test_raw_text_is_parsed_by_spacy(tmp_path):
    pytest.importorskip("en_core_web_sm", reason="needs spaCy and its small English model")
    first, second = parse_typed("The cat  sat.\nDogs bark loudly.")
    assert first == (["The", "cat", "sat", "."], [2, 3, 0, 3], ["det", "nsubj", "ROOT", "punct"])
    assert second.words[0] == "Dogs"
    (tmp_path / "raw.txt").write_text("The cat sat on the mat. The dog ate a bone.\n" * 5)
    assert "nsubj" in trained(SYNGCN, tmp_path / "raw.txt").attachment(Gates).labels
    with pytest.raises(PhrasescopeError, match="spacy download no_such_model"):
        parse_typed("A cat.", "no_such_model")
