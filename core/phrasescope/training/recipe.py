"""All that it takes to repeat a run, read back from a space's provenance or written as a command."""

import json
import os
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from phrasescope.errors import PhrasescopeError
from phrasescope.folders import recall
from phrasescope.reading.source import Source
from phrasescope.settings import Settings, Value, spell
from phrasescope.spaces.space import Provenance
from phrasescope.training.provenance import BASE_FACT, RECIPE_FACT, edition, values_in_facts
from phrasescope.training.table import TRAINERS
from phrasescope.training.trainer import Trainer
from phrasescope_resources import STARTER_SPACES

#: The fact that says of the first release's starter, or a copy of it, that it was centred after training.
CENTRED = {"afterwards": "mean vector subtracted"}


@dataclass(frozen=True)
class Recipe:
    """`settings` are as the user gave them, and `automatic` has the values that were used for auto.

    `base` is a path or a bundled space's name, for a method that starts from a space. `earlier` makes that
    space, where its file is not to be had. `caveats` say why the command may not give the same vectors.
    """

    trainer: Trainer[Any]
    sources: tuple[Source, ...]
    settings: Settings
    automatic: Mapping[str, Value] = field(default_factory=dict)
    base: str = ""
    base_options: Mapping[str, Value] = field(default_factory=dict)
    earlier: "Recipe | None" = None
    is_centred: bool = False
    caveats: tuple[str, ...] = ()
    checksum: int | None = None

    @property
    def paths(self) -> tuple[Path, ...]:
        """A file that is not known on this machine has only its name."""
        return tuple(source.path for source in self.sources)

    def command(self, output: str = "trained.space") -> str:
        """For a POSIX shell: one command, or several joined by &&."""
        return " &&\n".join(map(shlex.join, self.steps(output)))

    def steps(self, output: str) -> list[list[str]]:
        """The words of each command. All but the last write a space beside `output`."""
        stem = output.removesuffix(".space")
        steps, base = [], _argument(self.base)
        if self.earlier:
            base = f"{stem}-base.space"
            steps = self.earlier.steps(base)
        if self.base_options:
            options = [word for name, value in self.base_options.items() for word in _option(name, value)]
            steps.append(["phrasescope", "convert", base, base := f"{stem}-read.space", *options])
        words = ["phrasescope", "train", self.trainer.name, *map(_argument, self.paths)]
        words += ["--from", base] * bool(base)
        for number, source in enumerate(self.sources, 1):
            for name, value in source.options.items():
                words += "--read", f"{number}:{name}={spell(value)}"
        for name, value in self.settings.updated(self.automatic).changed().items():
            words += "--set", f"{name}={spell(value)}"
        if self.is_centred:
            steps.append([*words, "-o", f"{stem}-uncentred.space"])
            words = [
                "phrasescope",
                "train",
                "centre",
                "--from",
                f"{stem}-uncentred.space",
                "--set",
                "weighting=0",
            ]
        return [*steps, [*words, "-o", output]]


def recipe_of(provenance: Provenance) -> Recipe | None:
    """None for a space that was made elsewhere."""
    if provenance.method not in TRAINERS:
        return None
    try:
        return _recipe(provenance, json.loads(str(provenance.facts.get(RECIPE_FACT, "{}"))))
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError):
        raise PhrasescopeError(
            "This space's record of how it was made is damaged, so its run cannot be repeated."
        ) from None


def _recipe(provenance: Provenance, stored: Mapping[str, Any]) -> Recipe:
    trainer, facts = TRAINERS[provenance.method], provenance.facts
    defaults = trainer.settings()
    values = {name: value for name, value in provenance.settings.items() if name in defaults.values()}
    if trainer.name == "centre":
        values.setdefault("weighting", 0)  # As it was before there was such a setting.
    values |= {name: str(recall(key) or values[name]) for name, key in stored.get("settings", {}).items()}
    automatic = {name: values.pop(name) for name in stored.get("auto", ()) if name in values}
    settings = defaults.updated(values | dict.fromkeys(automatic))
    automatic = values_in_facts(settings, facts) | automatic
    references = stored.get("sources", [{}] * len(provenance.sources))
    sources = [_source(name, each) for name, each in zip(provenance.sources, references, strict=True)]
    doubts = [_doubt(source.path, each) for source, each in zip(sources, references, strict=True)]
    caveats = [doubt for doubt in doubts if doubt]
    if len(caveats) > 2:
        caveats = [f"{len(caveats):,} of its files were not found here, or may have changed since."]
    if (values | automatic).get("threads", 1) != 1:
        caveats.append("Several threads can make runs differ. With threads=1 they are the same.")
    if facts.get("stopped early"):
        caveats.append("This run was stopped early, and the command runs to the end.")
    if not stored:
        caveats.append("This space is bundled or from an earlier version, so its values may differ a little.")
    recipe = Recipe(trainer, tuple(sources), settings, automatic, is_centred=CENTRED.items() <= facts.items())
    name, reference = str(facts.get(BASE_FACT, "")), stored.get("base", {})
    if name in STARTER_SPACES and "key" not in reference:
        recipe = replace(recipe, base=name)
    elif name:
        base = _source(name, reference)
        doubt = _doubt(base.path, reference)
        earlier = recipe_of(Provenance(**reference["provenance"])) if doubt and reference else None
        caveats += earlier.caveats if earlier else [doubt]
        recipe = replace(recipe, base=str(base.path), base_options=base.options, earlier=earlier)
    return replace(
        recipe, caveats=tuple(dict.fromkeys(filter(None, caveats))), checksum=stored.get("checksum")
    )


def _source(name: str, reference: Mapping[str, Any]) -> Source:
    """Earlier versions stored a whole path for `name`, with ~ for the home folder."""
    path = recall(reference.get("key", "")) or (Path.home() / name[2:] if name[:2] == "~/" else Path(name))
    source = Source.of(path, reference.get("options", {}))
    words = recall(reference.get("words key", ""))
    return replace(source, words=str(words)) if words else source


def _doubt(path: Path, reference: Mapping[str, Any]) -> str:
    if str(path) in STARTER_SPACES:
        return ""
    if not os.access(path, os.F_OK):
        return f"{path.name} was not found here."
    is_other = "edition" in reference and not (path.is_absolute() and edition(path) == reference["edition"])
    return f"{path.name} may have changed since." if is_other else ""


def _argument(path: str | Path) -> str:
    return f"./{path}" if str(path).startswith("-") else str(path)


def _option(name: str, value: Value) -> list[str]:
    """As `convert` takes an option of `load`."""
    option, _, role = name.partition(".")
    if isinstance(value, bool):
        return [f"--{option}" if value else f"--no-{option}"]
    return [f"--{option}", f"{role}={value}" if role else spell(value)]
