import random

import pytest

import phrasescope as ps
import toy_treebank as toy
from phrasescope.errors import PhrasescopeError
from phrasescope.parsing.trees import Tree
from phrasescope.parsing.trees.patterns import Pattern, PatternError, pattern_for
from phrasescope.parsing.trees.tgrep import Forest
from phrasescope.parsing.trees.treebank import trees_in

pytestmark = pytest.mark.filterwarnings("ignore::pyparsing.PyparsingDeprecationWarning")

OPERATORS = """< > <, >, <1 >1 <2 >2 <3 >3 <' >' <- >- <-1 >-1 <-2 >-2 <: >: << >> <<, <<1 >>, <<' >>' <<: >>:
. , .. ,, $ % $. %. $, %, $.. %.. $,, %,,""".split()  # noqa: SIM905
PATTERNS = [
    "*",
    "__ < a|b",
    "'A",
    '"A" < "a"',
    "/^[AB]/ < /b|c/",
    'i@"a"',
    "i@/^b/ > A",
    "A < B < C",
    "A < (B < C)",
    "A < B & < C",
    "A < B | < C",
    "A < B | < C | > D . A",
    "A [< B | < C] [> D | !> *]",
    "A ![< B < C] !$ D",
    "(A < B) $ C",
    "A < B; C < D;",
    "@ X /^[AB]/; @ Y @X < c; @Y $ @X",
    "N()",
    "N(0,)",
    "N(1,0) < a",
    # NLTK can name a macro's node only.
    "@ X A; @X=x < (B > =x)",
    "@ X *; @X=x <1 (* $.. (B !< (* >> =x < c)))",
    "@ X *; A <1 @X=y <- @X=z : =y . =z",
    "@ X *; @X=x <1 @X=y : =x <- =y",
]
WSJ = """( (S (NP-SBJ-1 (PRP$ His) (NN dog)) (VP (VBD tried) (S (NP-SBJ (-NONE- *-1)) (VP (TO to) (VP (VB eat)
(NP (-LRB- -LRB-) (NN rice)) (PP (IN with) (NP (NNS forks))))))) (. .)) )"""


def test_curly_quotes_are_quotes_and_a_lone_one_is_a_word():
    assert Pattern("IN < “with”").test == Pattern('IN < "with"').test
    assert [name.text for name in Pattern("* < “ . ”").names] == ["“", "”"]


def random_tree(chance, depth=0):
    if depth > chance.randrange(1, 6):
        return Tree(chance.choice("ABCD"), (), chance.choice("abc"))
    return Tree(
        chance.choice("ABCD"), tuple(random_tree(chance, depth + 1) for _ in range(chance.randint(1, 3)))
    )


@pytest.fixture(scope="module")
def both():
    """A function that gives the preorder numbers of our matches and of NLTK's."""
    nltk, tgrep = pytest.importorskip("nltk"), pytest.importorskip("nltk.tgrep")

    class Node(nltk.ParentedTree):
        """NLTK's words know no parent, and its >>, takes equal subtrees for one. TGrep2 does neither."""

        def __eq__(self, other):
            return self is other

    def copied(tree):
        return Node(tree.label, [*map(copied, tree.children)] or [Node(tree.word, [])])

    chance = random.Random(0)
    trees = [Tree("A", (), "a"), *(random_tree(chance) for _ in range(5))]
    nodes, forest = [node for tree in trees for node in copied(tree).subtrees()], Forest(trees)

    def search(pattern):
        test = tgrep.tgrep_compile(pattern)
        return forest.find(Pattern(pattern)).tolist(), [n for n, node in enumerate(nodes) if test(node)]

    return search


@pytest.mark.parametrize("operator", OPERATORS)
def test_each_operator_agrees_with_nltk(both, operator):
    # A name that is referred to takes the other path through the search.
    for form in ("* {} B|b", "A|c !{} C|a", "@ X *; @X=x {} (B|b ![<< =x > D])"):
        ours, theirs = both(form.format(operator))
        assert ours == theirs != [], form


@pytest.mark.parametrize("pattern", PATTERNS)
def test_the_rest_of_the_language_agrees_with_nltk(both, pattern):
    ours, theirs = both(pattern)
    assert ours == theirs != []


def test_a_named_node_is_tried_in_every_place():
    trees = [*trees_in("(S (N a) (V b) (N c) (P d)) (S (N a) (V b) (P d))")]
    assert [match.sentence for match in ps.find(trees, "S < N=n < P=p : =n . =p")] == [1]


@pytest.mark.parametrize(
    ("pattern", "place", "words"),
    [
        ("VP < (PP < (IN < with)", 5, "never closed"),
        ("VP < PP)", 7, "closes nothing"),
        ("VP <<< PP", 3, "no operator"),
        ("VP <0 PP", 3, "no operator"),
        ("VP <> PP", 3, "no operator"),
        ("VP <", 4, "must come here"),
        ("VP PP", 3, "operator"),
        ("NP < ,", 5, "quotes"),
        ("NP < 's", 5, "quotes"),
        ("NP < /N(/", 5, "regular expression"),
        ('NP < "dog', 5, "never closed"),
        ("NP [< DT", 3, "never closed"),
        ("NP < =x", 5, "named x"),
        ("NP !< DT=x < =x", 13, "named x"),
        ("NP [< DT=x | < NN] < =x", 21, "named x"),
        ("NP < @noun", 5, "macro"),
        ("", 0, "type a pattern"),
    ],
)
def test_an_error_points_at_its_place(pattern, place, words):
    with pytest.raises(PatternError, match=words) as raised:
        Pattern(pattern)
    assert raised.value.start == place
    assert str(raised.value).split("\n")[1:] == [f"  {pattern}", f"  {' ' * place}^"]


def test_a_pattern_that_would_never_end_is_refused(monkeypatch):
    monkeypatch.setattr("phrasescope.parsing.trees.tgrep._REGEX_SECONDS", 0.02)
    for pattern, words in [("(" * 3000, "too many brackets"), ("/^(a|a)*$/", "too long")]:
        with pytest.raises(PhrasescopeError, match=words):
            ps.find([Tree("N", (), "a" * 60 + "!")], pattern)


def test_function_tags_and_traces_count_only_when_asked_for(tmp_path):
    (path := tmp_path / "wsj.mrg").write_text(WSJ)

    def found(pattern, **options):
        return [match.text for match in ps.find(path, pattern, **options)]

    assert found("NP") == ["His dog", "( rice", "forks"]
    assert found("NP", as_written=True) == ["( rice", "forks"]
    assert found("/^NP-SBJ/") == ["His dog", "*-1"]
    assert found("-NONE-") == ["*-1"]
    assert found("NP < PRP$") == found("NP < (PRP$ < His)") == found("* <1 !NN <2 (* < dog)") == ["His dog"]
    assert found('"("') == found("-LRB-") == ["(", "("]
    assert ps.find(tmp_path, "NN < Dog").notes == ["No label or word is Dog. Case matters."]
    [match] = ps.find(path, "with")
    assert (match.start, match.end, match.node) == (7, 8, [*match.tree.subtrees()][match.place])


def test_a_node_is_among_those_like_it():
    trees = [*trees_in(WSJ + r'(X (* *) (" "\) ($ $) (, ,) (__ i@) (PP (PP (IN a/b))))'), *toy.trees(3)]
    for tree in trees:
        for node in tree.subtrees():
            like = [match.node for match in ps.find(trees, pattern_for(node))]
            assert node in like
            assert {(each.label, *(child.label for child in each.children)) for each in like} == {
                (node.label, *(child.label for child in node.children))
            }


def test_text_is_parsed_and_then_searched():
    text = ["He eats the rice with a fork. She eats rice.", "rice " * 300]
    matches = ps.find(text, "VP < (PP < (IN < with))", parser=toy.parser("cvg"))
    assert matches.summary == "1 match in 1 of 2 trees"
    assert matches.tally("rule") == [("VP → VBZ NP PP", 1, 0)]
    assert matches.notes[-1].endswith("200 tokens: 1.")
    with pytest.raises(PhrasescopeError, match="--parser starter"):
        ps.find(text, "VP")
