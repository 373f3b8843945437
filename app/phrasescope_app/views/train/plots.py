"""The tab's three plots: words' frequencies, a run's loss, and a sweep's scores."""

from collections.abc import Sequence
from math import log10

from phrasescope.settings import Value, spell
from phrasescope.training.preview import Preview
from phrasescope.training.sweep import SweepPoint
from phrasescope_app.widgets.plot import Curve, Plot

_POWERS_OF_TEN = ("1", "10", "100", "1k", "10k", "100k", "1M", "10M", "100M", "1G", "10G")


class FrequencyPlot(Plot):
    """Count against rank, both on log scales. The words that are kept are in colour."""

    def __init__(self) -> None:
        super().__init__("Word frequencies")
        self.label_axes("Rank of a word", "Its count")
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
            border = Curve(x, y, width=1, plain=True, dashed=True, note=f"{last[0]:,} words kept")
            curves = [_shaded(dropped, plain=True), border, *curves]
        self.show_curves(curves)


def _shaded(points: Sequence[tuple[int, int]], plain: bool) -> Curve:
    x, y = ([log10(value) for value in values] for values in zip(*points, strict=True))
    return Curve(x, y, plain=plain, band=([0] * len(y), y))


class LossPlot(Plot):
    def __init__(self) -> None:
        super().__init__("Loss", "No loss yet")
        self.label_axes("Epoch", "Loss")

    def show_losses(self, epochs: Sequence[float], losses: Sequence[float]) -> None:
        self.show_curves([Curve(tuple(epochs), tuple(losses))])
        self.plotItem.setXRange(0, epochs[-1] if epochs else 1, padding=0.02)


class SweepPlot(Plot):
    """The values stand evenly spaced, so that any kind of setting can be drawn."""

    def __init__(self) -> None:
        super().__init__("Sweep", "Each run of a sweep adds a point here.")
        # Differences of a hundredth are noise, and should not fill the plot.
        self.plotItem.setLimits(minYRange=0.1)

    def show_points(self, values: Sequence[Value], points: Sequence[SweepPoint]) -> None:
        places = [values.index(point.value) for point in points]
        self.show_curves([Curve(places, [point.score for point in points], dotted=True)])
        self.set_ticks("bottom", dict(enumerate(map(spell, values))))
        self.plotItem.setXRange(-0.3, len(values) - 0.7, padding=0)
