"""The surfaces that a tab is made of."""

from collections.abc import Mapping

from PySide6.QtWidgets import QFrame, QLayout, QWidget

from phrasescope_app.theme import GAP, MARGIN, TIGHT
from phrasescope_app.widgets.basics import STRETCH, ElidedLabel, column, label, panel, row
from phrasescope_app.widgets.exports import export_button


class Card(QFrame):
    """A titled surface. `tools` sit right of the title, followed by an export button for `exports`."""

    def __init__(
        self,
        title: str,
        content: QWidget | QLayout,
        *tools: QWidget,
        exports: QWidget | None = None,
        width: int = 0,
    ) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.title = ElidedLabel(title, "heading")
        self.title.setMinimumHeight(26)
        self.header = row((self.title, 1), *tools)
        if exports is not None:
            self.header.addWidget(export_button(exports))
        self.body = column(self.header, (content, 1), gap=TIGHT, margin=(GAP, TIGHT + 2, GAP, GAP))
        self.setLayout(self.body)
        if width:
            self.setFixedWidth(width)


class EmptyState(QWidget):
    """What a view shows while it lacks something: what is missing, and the way to bring it."""

    def __init__(self, title: str, explanation: str, *actions: QWidget) -> None:
        super().__init__()
        self.title = label(title, "title", wrap=True, centred=True)
        self.explanation = label(explanation, "muted", wrap=True, centred=True)
        middle = panel(
            column(STRETCH, self.title, self.explanation, row(STRETCH, *actions, STRETCH), STRETCH)
        )
        middle.setMaximumWidth(520)
        self.setLayout(row(STRETCH, (middle, 8), STRETCH))


_MOST_FIGURES = 4


class Figures(QFrame):
    """A card of up to four large numbers, each over its caption."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._cells = [(ElidedLabel(role="caption"), ElidedLabel(role="title")) for _ in range(_MOST_FIGURES)]
        for _, value in self._cells:
            value.setFixedHeight(22)  # Or a Chinese unit, whose font is taller, pushes its caption down.
        self.shown: Mapping[str, str] = {}
        layout = row(*((column(value, caption, gap=0), 1) for caption, value in self._cells), gap=GAP)
        layout.setContentsMargins(MARGIN, TIGHT + 2, MARGIN, TIGHT + 2)
        self.setLayout(layout)

    def show_figures(self, figures: Mapping[str, str]) -> None:
        """Those without a value are left out."""
        self.shown = {caption: value for caption, value in figures.items() if value}
        texts = [*self.shown.items(), *[("", "")] * _MOST_FIGURES]
        for labels, pair in zip(self._cells, texts, strict=False):
            for widget, text in zip(labels, pair, strict=True):
                widget.setText(text)
