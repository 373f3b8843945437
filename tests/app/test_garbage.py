"""The window's own collector, since Python's is switched off."""

import gc
import weakref

from phrasescope_app.launch import GarbageCollector


class Cycle:
    def __init__(self):
        self.itself = self


def test_young_cycles_go_at_once_and_old_ones_in_a_lull(app, monkeypatch):
    monkeypatch.setattr(GarbageCollector, "_TICKS_BETWEEN_FULL_COLLECTIONS", 1)
    collector = GarbageCollector(app.state.jobs)
    collector.stop()
    app.settle()
    kept = Cycle()
    gc.collect()
    old, young = weakref.ref(kept), [weakref.ref(Cycle()) for _ in range(5000)]
    del kept
    collector.timeout.emit()
    assert not any(each() for each in young)
    assert old()
    for _ in range(GarbageCollector._QUIET_TICKS):
        collector.timeout.emit()
    assert old() is None
