"""Before a run: how its text is split into words, and which of them are kept."""

import html
from collections.abc import Sequence
from functools import partial
from math import log10
from typing import Any

from PySide6.QtWidgets import QTextBrowser

from phrasescope.library.entries import Entry
from phrasescope.library.preview import reading_of
from phrasescope.progress import Progress
from phrasescope.reading.corpora.opened import encoding_notes
from phrasescope.training.preview import Preview
from phrasescope.training.trainer import DataKind, Trainer
from phrasescope_app.language import tr, tr_engine
from phrasescope_app.state.app_state import TryMethod
from phrasescope_app.theme import GAP, theme
from phrasescope_app.views.data_picker import DataPicker
from phrasescope_app.views.reading_dialog import name_encoding
from phrasescope_app.views.tab import Page
from phrasescope_app.widgets.basics import column, label, row, unbreakable
from phrasescope_app.widgets.card import Card, Figures
from phrasescope_app.widgets.data_table import DataTable
from phrasescope_app.widgets.message import Actions, Message
from phrasescope_app.widgets.plot import Curve, Plot

_LONGEST_SHOWN = 60
_FORMATS = tr(
    " English or Chinese: plain or compressed files, folders, Wikipedia dumps, tables or JSON Lines."
)

_POWERS_OF_TEN = ("1", "10", "100", "1k", "10k", "100k", "1M", "10M", "100M", "1G", "10G")


class FrequencyPlot(Plot):
    """Count against rank, both on log scales. The words that are kept are in colour."""

    def __init__(self) -> None:
        super().__init__(tr("Word frequencies"))
        self.label_axes(tr("Rank of a word"), tr("Its count"))
        for side in ("left", "bottom"):
            self.set_ticks(side, dict(enumerate(_POWERS_OF_TEN)))

    def show_preview(self, preview: Preview) -> None:
        corpus = preview.corpus
        points = list(zip(*(values.tolist() for values in preview.curve), strict=True))
        last = len(corpus.words), int(corpus.counts[-1])
        kept = [*(point for point in points if point[0] < last[0]), last]
        dropped = [last, *(point for point in points if point[0] > last[0])]
        curves = [_shaded(kept, plain=False)]
        if len(dropped) > 1:
            x, y = [log10(last[0])] * 2, [0, log10(kept[0][1])]
            border = Curve(x, y, width=1, plain=True, dashed=True, note=tr("{:,} words kept", last[0]))
            curves = [_shaded(dropped, plain=True), border, *curves]
        self.show_curves(curves)


def _shaded(points: Sequence[tuple[int, int]], plain: bool) -> Curve:
    x, y = ([log10(value) for value in values] for values in zip(*points, strict=True))
    return Curve(x, y, plain=plain, band=([0] * len(y), y))


class _Vocabulary:
    """Rows made when they are looked at, since there may be a million."""

    def __init__(self, preview: Preview) -> None:
        self._corpus = preview.corpus

    def __len__(self) -> int:
        return len(self._corpus.words)

    def __getitem__(self, row: int) -> tuple[str, int]:
        return self._corpus.words[row], int(self._corpus.counts[row])


class PreviewPage(Page):
    TITLE = tr("Preview")
    NEEDS_SPACE = False

    def __init__(self, picker: DataPicker) -> None:
        super().__init__(picker.state)
        self.preview: Preview | None = None
        self.figures = Figures()
        self.notes = Message()
        self.encoding = Message()
        self._picker = picker
        self.tokens = QTextBrowser(openLinks=False)
        self.tokens.setAccessibleName(tr("The first words"))
        self.tokens.setFrameShape(QTextBrowser.Shape.NoFrame)
        self.plot = FrequencyPlot()
        self.vocabulary = DataTable(tr("Vocabulary"))
        legend = label(tr("Words that are struck out are too rare to keep"), "caption")
        below = row(
            (Card(tr("Frequencies"), self.plot, exports=self.plot), 3),
            (Card(tr("Vocabulary"), self.vocabulary, exports=self.vocabulary), 2),
            gap=GAP,
        )
        first = Card(tr("The first words"), self.tokens, legend)
        self.lay_out(column(self.figures, self.notes, self.encoding, (first, 2), (below, 3)))
        theme.changed.connect(self._show_tokens)

    def ask_for_data(self, trainer: Trainer[Any]) -> None:
        takes_text, picker = DataKind.CORPUS in trainer.takes, self._picker
        trial = {tr("Try it on public data"): partial(self.state.request, TryMethod(trainer.name))}
        title = tr("Bring some text") if trainer.takes[0] is DataKind.CORPUS else tr("Bring some data")
        paste = {tr("Paste text…"): picker.paste_text} if takes_text else {}
        remedies: Actions = {
            tr("Choose files…"): picker.choose_files,
            **paste,
            tr("Get data…"): picker.get_data,
            **trial,
        }
        self.show_notice(
            title, tr("{} learns from {}.{}", trainer.title, trainer.wanted, _FORMATS * takes_text), remedies
        )

    def show_preview(self, preview: Preview) -> None:
        self.preview, text = preview, preview.corpus.text
        self.figures.show_figures(
            {
                tr("Words of text"): f"{text.token_count:,}",
                tr("Different words"): f"{int(preview.curve[0][-1]):,}",
                tr("In the vocabulary"): f"{len(preview.corpus.words):,}",
                tr("Of the text kept"): f"{preview.share_kept:.1%}",
            }
        )
        self._show_notes(text.notes)
        self.plot.show_preview(preview)
        rows: Any = _Vocabulary(preview)
        self.vocabulary.show_rows([tr("Word"), tr("Count")], rows)
        self._show_tokens()
        self.show_body()
        self._look_at_encodings()

    def _show_notes(self, notes: Sequence[str]) -> None:
        self.notes.show_note(" ".join(map(tr_engine, notes[:3]))) if notes else self.notes.clear()

    def _look_at_encodings(self) -> None:
        entries = list(filter(None, map(self._picker.entry_of, self._picker.paths)))

        def look(progress: Progress) -> list[tuple[Entry, str]]:
            found = ((entry, reading_of(entry.source, entry.kind)) for entry in progress.checking(entries))
            return [(entry, reading.encoding) for entry, reading in found if not reading.is_utf8]

        def show(found: list[tuple[Entry, str]]) -> None:
            self.encoding.clear()
            if found and self.preview:
                encoding = found[0][1]
                # The reader's own note says the same, without the links.
                said = tuple(encoding_notes(encoding))
                self._show_notes([note for note in self.preview.corpus.text.notes if not note.endswith(said)])
                name_encoding(
                    self.encoding, self.state, [entry for entry, its in found if its == encoding], encoding
                )

        self.state.jobs.query(self.encoding, look, show)

    def _show_tokens(self) -> None:
        colours = theme.colours
        styles = {
            True: f"background: {colours.hover}",
            False: f"color: {colours.muted}; text-decoration: line-through",
        }
        chip = '<span style="{}; white-space: pre"> {} </span>'
        lines = (
            " ".join(
                chip.format(styles[kept], html.escape(unbreakable(word[:_LONGEST_SHOWN])))
                for word, kept in line
            )
            for line in (self.preview.lines if self.preview else [])
        )
        self.tokens.setHtml("".join(f'<p style="line-height: 135%; margin: 0">{line}</p>' for line in lines))
