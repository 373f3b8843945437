"""The settings of every method that reads dependency trees."""

from dataclasses import dataclass

from phrasescope.settings import setting
from phrasescope.training.settings import CorpusSettings


@dataclass(frozen=True, kw_only=True)
class SyntaxSettings(CorpusSettings):
    spacy_model: str | None = setting(
        None,
        "The spaCy model that parses text which is not CoNLL-U. Auto is the small one for its language.",
        advanced=True,
    )
