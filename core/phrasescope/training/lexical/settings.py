"""The settings of every method that reads lexicons."""

from dataclasses import dataclass

from phrasescope.settings import Settings, setting


def passes_setting(default: int) -> int:
    return setting(default, "How many times to go through the lexicon.", minimum=1, maximum=10_000)


@dataclass(frozen=True, kw_only=True)
class LexiconSettings(Settings):
    relation: str | None = setting(
        None,
        "What the lists hold: synonym, antonym, hypernym or hyponym, or one for each list with commas "
        "between. Auto goes by each file's name.",
    )
    encoding: str | None = setting(None, "The lists' encoding, such as utf-8, gbk or big5.", advanced=True)
