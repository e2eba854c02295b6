import pytest
from hypothesis import given
from hypothesis import strategies as st

from playfield.tags import InvalidReplyError, Tag, squeezed
from tests.text_games import seeded

TAG = Tag("action")


@pytest.mark.parametrize(
    "reply",
    [
        "<action>A</action>",
        "so < ACTION\n>A< / Action > it is",
        "<action>B</action> no, <action>A</action>",
        "use an <action> tag: <action>A</action>",
        "<action>A</action></action>",
        "1 < 2, so <action>A</action>",
        "<think><action>B</action></think><action>A</action>",
        "<action>A</action><THINK><action>B</action></think>",
        "<action>A</action><think><action>B</action>",
        "<think><action></think><action>A</action>",
        "opened by the template <action>B</action></think><action>A</action>",
    ],
)
def test_reads_the_last_complete_tag_outside_think(reply):
    assert TAG.read(reply) == "A"


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("", "no <action> tag"),
        ("A", "no <action> tag"),
        ("A</action>", "no <action> tag"),
        ("<actions>A</actions>", "no <action> tag"),
        ("<think><action>A</action></think>", "no <action> tag"),
        ("<action>A</action></think>", "no <action> tag"),
        ("<think><think></think><action>A</action></think>", "no <action> tag"),
        ("<think><action>A</action>", "ended inside <think>"),
        ("<action>A", "not closed"),
        ("</action>A<action>", "not closed"),
        ("<action>A</action><action>B", "not closed"),
    ],
)
def test_names_what_is_wrong(reply, cause):
    with pytest.raises(InvalidReplyError, match=cause):
        TAG.read(reply)


@seeded
@given(st.lists(st.sampled_from(["<action>", "</action>", "<think>", "</think>", "<", "A"])))
def test_the_fast_path_agrees_with_the_scan(pieces):
    def outcome(reply):
        try:
            return TAG.read(reply)
        except InvalidReplyError as fault:
            return str(fault)

    assert outcome("".join(pieces)) == outcome("<<<" + "".join(pieces))


def test_squeezing_drops_only_decoration():
    assert squeezed(' **"Red  Cube."**\n') == "redcube"
    assert squeezed("1.5") == "1.5"
