"""The real catalogue, pointed at the loopback server, with files packed as their publishers pack them."""

import gzip
import re

from loopback import zipped
from phrasescope.library import downloads
from phrasescope_resources import DOWNLOADS


def publish(server, *, text, vectors, wordsim, simlex, phrases, trees, sentiment, conllu, bitext, wordnet):
    """`bitext` has pairs of sentences, `sentiment` the three splits, and `wordnet` files by name."""
    rows = vectors.splitlines()
    header = f"{len(rows)} {rows[0].count(' ')}\n"
    triples = "".join(f"{own}\n{foreign}\n0-0 1-1\n" for own, foreign in bitext)
    halves = trees[: len(trees) // 2], trees[len(trees) // 2 :]
    server.files |= {
        "text8.zip": zipped({"text8": " " + " ".join(text.split())}),
        "glove-wiki-gigaword-100.gz": gzip.compress((header + vectors).encode(), 1),
        "wordsim353.zip": zipped(
            {"combined.tab": "Word 1\tWord 2\tHuman (mean)\r\n" + wordsim, "instructions.txt": "Rate them."}
        ),
        "SimLex-999.zip": zipped({"SimLex-999/SimLex-999.txt": simlex, "SimLex-999/README.txt": "About."}),
        "share.html": phrases.encode(),
        "treebank.zip": zipped(
            {"treebank/raw/wsj_0001": ".START"}
            | {
                f"treebank/combined/wsj_{number:04}.mrg": "".join(f"\n( {tree} )\n" for tree in half)
                for number, half in enumerate(halves, 1)
            }
        ),
        "trainDevTestTrees_PTB.zip": zipped(
            {
                f"trees/{name}.txt": part
                for name, part in zip(("train", "dev", "test"), sentiment, strict=True)
            }
        ),
        "en_ewt-ud-train.conllu": conllu.encode(),
        "comtrans.zip": zipped({"comtrans/alignment-en-fr.txt": triples.encode("latin-1", "replace")}),
        "wordnet.zip": zipped({f"wordnet/{name}": content for name, content in wordnet.items()}),
    }
    catalogue = re.sub(r', size = \d+, checksum = "[^"]*"', "", DOWNLOADS.read_text("utf-8"))
    # An encoder's address is only its name, and tests put that model in place beforehand.
    files = r'url = "(?!https://huggingface.co/[^/"]+/[^/"]+")[^"]*/([^/"]+)"'

    def local(found):
        size = f", size = {len(server.files[found[1]])}" if found[1] in server.files else ""
        return f'url = "http://127.0.0.1:{server.server_port}/{found[1]}"{size}'

    downloads.DOWNLOADS.write_text(re.sub(files + r"(, size = \d+)?", local, catalogue), "utf-8")
