"""A space's command makes it again, and what people share names no folder."""

import json
import shlex
import zipfile
from dataclasses import replace

import numpy as np
import pytest

from phrasescope import Space, load, save
from phrasescope.arrays import dense
from phrasescope.library.entries import Library
from phrasescope.library.workspace import Workspace, read_workspace, write_workspace
from phrasescope.reading.source import Kind, Source
from phrasescope.spaces.space import Provenance
from phrasescope.training.provenance import read_with
from phrasescope.training.recipe import CENTRED, recipe_of
from phrasescope.training.run import train
from phrasescope.training.table import TRAINERS
from phrasescope.training.trainer import TrainingData
from phrasescope_resources import STARTER_PARSERS, STARTER_SPACES
from planted_text import topic_text, write_topics


def trained(method, data, **settings):
    return train(TRAINERS[method], data, TRAINERS[method].settings(**settings))


def small(sources, method="skipgram"):
    return trained(method, TrainingData(sources), dimensions=8, threads=1, phrases=0)


def centred(path, **options):
    return trained("centre", TrainingData((), read_with(load(path, **options), options), str(path)))


@pytest.fixture
def repeats(cli, tmp_path):
    def run(space):
        command = recipe_of(space.provenance).command(str(tmp_path / "again.space"))
        for step in command.split(" &&\n"):
            result = cli(*shlex.split(step)[1:])
            assert result.status == 0, result.err
        again = load(tmp_path / "again.space")
        return again.words == space.words and np.array_equal(dense(again.vectors), dense(space.vectors))

    return run


@pytest.mark.parametrize(
    ("method", "names"),
    [
        ("skipgram", "epochs learning_rate"),
        ("cbow", "epochs learning_rate"),
        ("glove", "epochs subsample"),
        ("ppmi-svd", "subsample"),
        ("lsa", "document"),
        ("ratio", "skip"),
    ],
)
def test_the_command_has_the_values_used_for_auto(tmp_path, repeats, method, names):
    space = small([write_topics(tmp_path)], method)
    recipe = recipe_of(space.provenance)
    for name in ["min_count", *names.split()]:
        assert f"--set {name}={space.provenance.settings[name]}" in recipe.command()
        assert recipe.settings.values()[name] is None
    assert repeats(space) and not recipe.caveats


@pytest.mark.parametrize(
    ("line", "segment"), [("我们今天在北京大学学习", True), ("我们 今天 在 北京 学习", False)]
)
def test_the_command_says_how_the_text_was_taken(tmp_path, repeats, line, segment):
    (tmp_path / "zh.txt").write_text(f"{line}\n" * 30, encoding="utf-8")
    data = TrainingData([tmp_path / "zh.txt"])
    for method, used in ("ppmi", {"phrase_min_count": 5}), ("multisense", {"parallel": False}):
        space = trained(method, data, dimensions=4, threads=1)
        assert recipe_of(space.provenance).automatic.items() >= {"segment": segment, **used}.items()
        assert repeats(space)
        (tmp_path / "again.space").unlink()


def test_each_file_keeps_its_member_and_columns(tmp_path, repeats):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("topics.txt", topic_text())
        archive.writestr("other.txt", "not this one\n" * 50)
    (tmp_path / "b.csv").write_text("title,body\n" + "red wine,this is not the column at all\n" * 50)
    space = small(
        [Source(tmp_path / "a.zip", "topics.txt"), Source(tmp_path / "b.csv", columns={"text": "title"})]
    )
    assert "wine" in space and "not" not in space
    assert repeats(space)


def test_the_chain_is_given_when_the_base_is_gone(tmp_path, repeats):
    save(small([write_topics(tmp_path)]), tmp_path / "base.space")
    space = centred(tmp_path / "base.space", limit=10)
    assert "skipgram" not in recipe_of(space.provenance).command()
    (tmp_path / "base.space").unlink()
    assert len(space) == 10 and repeats(space)


def test_the_starter_says_what_it_was_joined_from():
    (step,) = recipe_of(load("starter").provenance).steps("a.space")
    assert step[2:5] == ["join", "starter-skipgram.space", "starter-distilled.space"] and "weight=0.8" in step


def test_a_copy_of_the_first_starter_is_centred_by_its_command(tmp_path, repeats):
    save(plain := small([write_topics(tmp_path)]), tmp_path / "plain.space")
    provenance = replace(plain.provenance, facts=plain.provenance.facts | CENTRED)
    space = trained("centre", TrainingData((), plain, str(tmp_path / "plain.space")), weighting=0)
    assert repeats(replace(space, provenance=provenance))
    assert recipe_of(replace(space.provenance, settings={"components": 0})).settings.weighting == 0


def test_what_may_make_a_run_differ_is_said(tmp_path):
    path = write_topics(tmp_path)
    space = trained("skipgram", TrainingData([path]), dimensions=8, threads=2, epochs=1, phrases=0)
    path.write_text("Another text.")
    changed, threads = recipe_of(space.provenance).caveats
    assert "may have changed" in changed and "Several threads" in threads


def test_a_shared_space_names_no_folder(tmp_path, monkeypatch):
    (folder := tmp_path / "alice").mkdir()
    path = write_topics(folder)
    old = Provenance("skipgram", {}, (str(path), f"~/alice/{path.name}"), {"from": str(folder / "x.space")})
    save(Space(("a", "b"), np.eye(2), provenance=old), folder / "old.space")
    assert recipe_of(load(folder / "old.space").provenance).paths[0] == path
    for space in (centred(folder / "old.space"), small([path])):
        save(space, tmp_path / "shared.space")
        assert b"alice" not in (tmp_path / "shared.space").read_bytes()
    assert recipe_of(space.provenance).paths == (path,)
    monkeypatch.setenv("PHRASESCOPE_HOME", str(tmp_path / "bob"))
    assert list(map(str, recipe_of(space.provenance).paths)) == [path.name]


def test_a_shared_workspace_names_no_folder(tmp_path, monkeypatch):
    (folder := tmp_path / "alice").mkdir()
    (lesson := tmp_path / "lesson").mkdir()
    path = write_topics(folder)
    entry = Library().link(path, Kind.SPACE, {"words": str(folder / "gone.txt")})
    views = {"train": {"paths": [str(path)]}, "explore": {"query": "/ing$/"}}
    write_workspace(Workspace((replace(entry, notes=(f"See {path}.",)),), views), lesson / "a.workspace")
    text = (lesson / "a.workspace").read_text()
    assert "alice" not in text and tmp_path.name not in text
    assert read_workspace(lesson / "a.workspace") == Workspace(
        (replace(entry, notes=(f"See {path.name}.",)),), views
    )
    monkeypatch.setenv("PHRASESCOPE_HOME", str(tmp_path / "bob"))
    theirs = read_workspace(lesson / "a.workspace")
    assert theirs.entries[0].path == lesson / path.name and theirs.views["explore"] == views["explore"]


@pytest.mark.parametrize(
    "path", [*STARTER_SPACES.values(), *STARTER_PARSERS.values()], ids=lambda path: path.name
)
def test_the_bundled_files_name_no_folder(path):
    with path.open("rb") as file:
        header = json.loads(file.read(int.from_bytes(file.read(8), "little")))
    meta = json.loads(header["__metadata__"]["phrasescope"])["record"]["meta"]
    text = json.dumps([meta["provenance"], meta.get("notes")])
    assert not [mark for mark in ('"/', " /", "~/", ":\\\\") if mark in text]
