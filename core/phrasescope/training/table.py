"""Every way of making a space. Each has one line here, in the order in which users see them."""

from typing import Any

from phrasescope.settings import MethodTable
from phrasescope.training.trainer import Trainer

TRAINERS: MethodTable[Trainer[Any]] = MethodTable(
    "training method",
    "phrasescope.training.word2vec.model:SKIPGRAM",
    "phrasescope.training.word2vec.model:CBOW",
    "phrasescope.training.counting.glove:GLOVE",
    "phrasescope.training.counting.svd:PPMI_SVD",
    "phrasescope.training.counting.svd:LSA",
    "phrasescope.training.counting.explicit:PPMI",
    "phrasescope.training.counting.explicit:RATIO",
    "phrasescope.training.counting.explicit:HAL",
    "phrasescope.training.counting.explicit:ONE_HOT",
    "phrasescope.training.networks.nnlm:NNLM",
    "phrasescope.training.networks.ranking:RANKING",
    "phrasescope.training.sentiment:SSWE",
    "phrasescope.training.sentiment:REEMBED",
    "phrasescope.training.syntax.syngcn:SYNGCN",
    "phrasescope.training.syntax.deps:DEPS",
    "phrasescope.training.multisense.model:MULTISENSE",
    "phrasescope.training.lexicon:RETROFIT",
    "phrasescope.training.lexicon:COUNTERFIT",
    "phrasescope.training.semgcn:SEMGCN",
    "phrasescope.training.distil:DISTIL",
    "phrasescope.training.join:JOIN",
    "phrasescope.training.centre:CENTRE",
    "phrasescope.training.a_la_carte:A_LA_CARTE",
)
