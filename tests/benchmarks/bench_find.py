"""Find beside NLTK's tgrep, in processor time. Both search the trees as written, and must agree."""

import re
import time

from benchmarks.harness import report
from phrasescope.parsing.trees.patterns import Pattern
from phrasescope.parsing.trees.tgrep import Forest
from phrasescope.parsing.trees.treebank import read_treebank
from real_data import DATA

PATTERNS = [
    "VP < (PP < (IN < with))",
    "NP",
    "/^NP/ << /^JJ/ !< DT",
    "NN . (IN .. VBD)",
    "PP $, NP >> SBAR",
    "@ N /^NP/; @N=n <1 (DT > =n) < JJ",
]


def spent(work):
    started = time.process_time()
    result = work()
    return time.process_time() - started, result


def bench_tgrep():
    from nltk import ParentedTree, tgrep

    path = DATA / "treebanks" / "wsj-train.mrg"

    def read_with_nltk():
        return [ParentedTree.fromstring(text) for text in re.split(r"\n(?=\()", path.read_text().strip())]

    reading, trees = spent(lambda: read_treebank(path, as_written=True))
    indexing, forest = spent(lambda: Forest(trees))
    peer_reading, peer_trees = spent(read_with_nltk)
    report(f"read {len(trees):,} trees", reading, peer_reading, "NLTK")
    report("index them", indexing)
    for text in PATTERNS:
        ours, found = spent(lambda text=text: [*map(forest.match, forest.find(Pattern(text)).tolist())])
        theirs, wanted = spent(lambda text=text: list(tgrep.tgrep_nodes(text, peer_trees)))
        assert [match.sentence for match in found] == [n for n, nodes in enumerate(wanted, 1) for _ in nodes]
        whole = (theirs + peer_reading) / (ours + indexing + reading)
        ratios = {"with the index": theirs / (ours + indexing), "from the file": whole}
        report(text, ours, theirs, "NLTK", matches=len(found), **ratios)
