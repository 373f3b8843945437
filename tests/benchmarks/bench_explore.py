"""Searching, mapping and drawing, beside gensim, openTSNE, umap-learn and pyqtgraph."""

import os
import sys
import time

import numpy as np

from benchmarks.explore_window import Watch, made_up_space, real_window
from benchmarks.harness import command, forget_kernels, in_new_process, report, timed, unpacked
from phrasescope import load
from phrasescope.arrays import unit
from phrasescope.numerics.threads import core_count
from phrasescope.progress import SILENT
from phrasescope.projection.umap import UMAP
from phrasescope.projection.word_map import Subject, WordMap, faithfulness, leading
from phrasescope.spaces.query import neighbours
from real_data import DATA

GLOVE = "vectors/glove-100k-50d.txt.xz"
MAPPED = 10_000
FRAMES = 40


def bench_neighbours():
    from gensim.models import KeyedVectors

    path = made_up_space(1_000_000, 300)
    for space in (load(path), load(unpacked(GLOVE))):
        peer = KeyedVectors(space.dimensions)
        peer.index_to_key, peer.key_to_index = (
            list(space.words),
            {w: row for row, w in enumerate(space.words)},
        )
        peer.vectors = np.array(space.vectors)
        words = space.words[50 :: len(space) // 40]
        # A pass each, since BLAS threads spin for a while after a product and would slow the other's search.
        ours = [timed(lambda space=space, word=word: neighbours(space, word)) for word in words]
        theirs = [timed(lambda peer=peer, word=word: peer.most_similar(word)) for word in words]
        same = sum(
            [w for w, _ in a] == [w for w, _ in b] for (_, a), (_, b) in zip(ours, theirs, strict=True)
        )
        medians = (np.median([seconds for seconds, _ in side]) for side in (ours, theirs))
        report(f"a query in {space!r}", *medians, "gensim", same_top_ten=f"{same}/{len(words)}")
        for name, side in (("ours", ours), ("gensim", theirs)):
            report(f"  {name}: all queries, set-up included", sum(seconds for seconds, _ in side))
    script = f"import phrasescope as p; s = p.load({str(path)!r}); [s.neighbours(w) for w in s.words[:30]]"
    seconds, peak, _ = in_new_process("-c", script)
    report("open 1,000,000 x 300 and ask 30 queries", seconds, peak_MB=round(peak), of_matrix=peak / 1200)
    report("phrasescope neighbours, 1,000,000 x 300", command("neighbours", path, "Word7")[0])
    report("phrasescope neighbours starter", command("neighbours", "starter", "king - man + woman")[0])


def bench_drawing():
    with real_window() as driver:
        tab = driver.tab("explore")
        driver.click_button("All words")
        for size in (400_000, 1_000_000):
            driver.open(made_up_space(size, 16, topics=10))
            canvas = tab.map.canvas
            assert len(canvas.scene.colouring.codes) == size
            frames = list(_our_frames(canvas))
            peer = np.median(list(_scatter_plot_frames(canvas))) if size == 400_000 else None
            figures = {"slowest_ms": 1000 * max(frames), "frames_a_second": len(frames) / sum(frames)}
            report(f"a frame of {size:,} points", np.median(frames), peer, "ScatterPlotItem", **figures)


def _our_frames(canvas):
    """Drags and turns of the wheel by turns, with nearly all points in sight throughout."""
    from PySide6.QtCore import QPoint, QPointF, Qt
    from PySide6.QtGui import QWheelEvent
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    middle, left = canvas.rect().center(), Qt.MouseButton.LeftButton
    keys = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False
    QTest.mousePress(canvas, left, pos=middle)
    for frame in range(FRAMES):
        sign, picture, started = (-1) ** (frame // 2), canvas.picture, time.perf_counter()
        if frame % 2:
            turn = QWheelEvent(QPointF(middle), QPointF(middle), QPoint(), QPoint(0, 60 * sign), *keys)
            QApplication.sendEvent(canvas, turn)
        else:
            QTest.mouseMove(canvas, middle + QPoint(12 * sign, 0))
        canvas.repaint()
        yield time.perf_counter() - started
        assert canvas.picture is not picture
    QTest.mouseRelease(canvas, left, pos=middle)


def _scatter_plot_frames(canvas):
    """The same points and size, in one colour, without outlines or labels: the peer's quickest."""
    import pyqtgraph as pg
    from PySide6.QtWidgets import QApplication

    plot = pg.PlotWidget()
    plot.addItem(pg.ScatterPlotItem(canvas.scene.x, canvas.scene.y, size=2, pen=None, brush="b"))
    plot.resize(canvas.size())
    plot.show()
    QApplication.processEvents()
    for frame in range(FRAMES // 3):
        started, sign = time.perf_counter(), (-1) ** (frame // 2)
        view = plot.getViewBox()
        view.scaleBy([1.14**sign] * 2) if frame % 2 else view.translateBy(x=0.03 * sign)
        plot.viewport().repaint()
        yield time.perf_counter() - started
    plot.close()


def bench_tsne():
    import pynndescent  # noqa: F401 - or openTSNE imports and compiles it on the clock
    from openTSNE import TSNE

    ours, words = _map_in_window("tsne")
    seconds, positions = timed(lambda: TSNE(n_jobs=core_count(), random_state=1).fit(unit(words.vectors)))
    report("t-SNE against its peer", ours, seconds, "openTSNE", peer_keeps=_kept(words, positions))


def bench_umap():
    """In processor seconds, since a seeded umap-learn keeps to one thread."""

    def peer():
        from umap import UMAP

        return UMAP(metric="cosine", random_state=1, n_jobs=1).fit_transform(np.array(words.vectors))

    def ours():
        return UMAP.project(Subject(words, words), UMAP.settings(), SILENT).positions

    words = leading(load(unpacked(GLOVE)), MAPPED)
    for call in ("first", "second"):
        seconds, figures = [], {}
        for side in (ours, peer):
            started = time.process_time()
            positions = side()
            seconds.append(time.process_time() - started)
            figures[f"{side.__name__}_keeps"] = _kept(words, positions)
        report(f"UMAP of {MAPPED:,} words, {call} call", *seconds, "umap-learn", **figures)


def bench_first_use():
    """In a new process with no compiled kernels."""
    script = "from benchmarks.bench_explore import _map_in_window as run; run('umap'); run('tsne')"
    forget_kernels()
    print(in_new_process("-c", script, environment={"PYTHONPATH": os.pathsep.join(sys.path)})[2], end="")


def _map_in_window(method):
    with real_window() as driver:
        driver.open(unpacked(GLOVE))
        tab = driver.tab("explore")
        with Watch() as watch:
            tab.model.change(scope="all", projection=method)
            driver.wait(lambda: len(tab.map.canvas.scene.x) == MAPPED)
            tab.map.canvas.repaint()
            first_picture = watch.elapsed()
            driver.wait(lambda: not tab.map.is_running)
        words = leading(driver.state.space, MAPPED)
        figures = {"first_picture_s": first_picture, "keeps": _kept(words, tab.map.word_map.positions)}
    report(f"{method} of {MAPPED:,} words in the window", watch.seconds, **figures, **watch.figures)
    return watch.seconds, words


def _kept(words, positions):
    return faithfulness(WordMap(words, np.asarray(positions, np.float32), MAPPED), sample=MAPPED).share


def bench_three_million():
    path = made_up_space(3_000_000, 300, topics=300)
    with real_window() as driver:
        tab = driver.tab("explore")
        field = tab.search.field
        with Watch() as watch:
            driver.window.open_files([path])
            driver.wait(lambda: tab.answer and len(tab.answer.question.space) == 3_000_000)
        report("open 3,000,000 x 300, to the first neighbours", watch.seconds, **watch.figures)
        steps = {
            "index it for quick search": lambda: None,
            "a query with its map": lambda: driver.type(field, "Word1 - Word2 + Word3"),
            "the first lower-case query": lambda: driver.type(field, "word2999999"),
            "suggestions for a slip": lambda: driver.type(field, "Wrod2999999"),
            "a pattern": lambda: driver.type(field, "*99999"),
            "map, cluster and check all words": lambda: driver.click_button("All words"),
            "a query on that map": lambda: driver.type(field, "Word5"),
            "colour by similarity": lambda: tab.model.change(colour="similarity"),
        }
        for name, step in steps.items():
            _watch(driver, f"  {name}", step)
        report("  a frame", np.median(list(_our_frames(tab.map.canvas))))
        assert tab.answer.text == "Word5" and len(tab.map.canvas.scene.x) == 3_000_000


def bench_pauses():
    """Each kind of job is run to its end, and then again and cancelled part of the way through."""
    from phrasescope.composition.composer import make_composer
    from phrasescope.training.run import train
    from phrasescope.training.table import TRAINERS
    from phrasescope.training.trainer import TrainingData

    # Each run differs from the last, so that none is read from a cache.
    seeds = iter(range(2, 99))

    def training(progress):
        trainer, data = TRAINERS["skipgram"], TrainingData((unpacked("corpora/enwiki-1.txt.xz"),))
        return train(trainer, data, trainer.settings().updated({"epochs": 1, "dimensions": 100}), progress)

    def fitting(progress):
        space = load("starter")
        return make_composer(
            space, "bilinear", fit_on=range(next(seeds), len(space.phrases)), progress=progress
        )

    with real_window() as driver:
        tab, jobs = driver.tab("explore"), driver.state.jobs

        def mapping(method):
            tab.model.change(scope="all", projection=method, place_all=False)
            tab.model.set_projection_settings(tab.model.projection_settings.updated({"seed": next(seeds)}))

        _watch(driver, "open GloVe text", lambda: driver.window.open_files([DATA / GLOVE]))
        starts = {
            "load": lambda: jobs.run("Loading", lambda progress: load(DATA / GLOVE, progress), id),
            "train": lambda: jobs.run("Training", training, id),
            "fit": lambda: jobs.run("Fitting", fitting, id),
            "umap": lambda: mapping("umap"),
            "tsne": lambda: mapping("tsne"),
        }
        for name, start in starts.items():
            seconds = _watch(driver, name, start)
            slowest = max(_cancel(driver, start, share * seconds) for share in (0.1, 0.4))
            report(f"  cancel {name}", slowest)
        mapping("tsne")
        driver.settle()
        _watch(driver, "place 90,000 words", lambda: tab.model.change(place_all=True))


def _watch(driver, name, start):
    with Watch() as watch:
        start()
        driver.settle()
    report(name, watch.seconds, **watch.figures)
    return watch.seconds


def _cancel(driver, start, after):
    """The time from Cancel until the worker has ended."""
    start()
    driver.pause(after)
    jobs = driver.state.jobs
    assert jobs.jobs, "the job ended before it could be cancelled"
    for job in list(jobs.jobs):
        jobs.cancel(job)
    return timed(lambda: driver.wait(lambda: jobs.idle))[0]
