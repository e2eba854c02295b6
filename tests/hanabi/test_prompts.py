import playfield
from playfield.hanabi.prompts import MAX_NOTES_LENGTH
from tests.hanabi.tables import make_moves, table
from tests.text_games import last_text


def test_a_turn_shows_the_round_the_board_and_what_hints_rule_out():
    assert last_text(table(moves="P0 0H1 1HY P0")) == (
        "Seat 0 hinted seat 1 yellow: slots 0 1.\n"
        "Seat 1 misplayed Y2 from slot 0.\n"
        "Turn 5. Hint tokens 6, lives 2, deck 38.\n"
        "Fireworks: R1 Y0 G0 W0 B0\n"
        "Discards: Y2\n"
        "Seat 0 (you): 0=?/2345 1=?/1 2=?/2345 3=?/2345 4=?/1\n"
        "Seat 1: Y3 W1 W1 B4 R1\n"
        "Legal: P0 P1 P2 P3 P4 D0 D1 D2 D3 D4 1HR 1HY 1HW 1HB 1H1 1H3 1H4"
    )


def test_deductions_count_the_cards_in_sight():
    lines = last_text(table(moves="P0 0H1", prompt_style="deductions")).splitlines()
    assert "Playable now: R2 Y1 G1 W1 B1" in lines
    assert "Last copies: R5 Y5 G5 W5 B5" in lines
    # Of the twelve unseen 1s, two are red.
    assert "1: R1|Y1|G1|W1|B1, playable 83%, useless 17%" in lines


def test_notes_last_until_they_are_replaced():
    episode = table(prompt_style="notes", history="recent")
    episode.submit("<notes>keep slot 3</notes><action>1HY</action>")
    make_moves(episode, "0HR 1HY 0HR")
    assert "Your notes: keep slot 3" in last_text(episode)
    episode.submit(f"<notes>{'x' * 9000}</notes><action>1HY</action>")
    make_moves(episode, "0HR")
    assert episode.turn.view.notes == "x" * MAX_NOTES_LENGTH


def test_recent_history_is_one_message_that_stands_alone():
    episode = table(moves="1HY 0HR " * 4, history="recent", recent_moves=5)
    assert [message["role"] for message in episode.turn.messages] == ["system", "user"]
    assert last_text(episode).count("hinted") == 5
    assert "Seat 1: Y2[Y/?] Y3[Y/?] W1[RGWB/?]" in last_text(episode)


def test_a_turn_limit_is_told_only_if_it_can_be_reached():
    assert "after turn 30" in table(max_turns=30).turn.messages[0]["content"]
    assert "after turn" not in table().turn.messages[0]["content"]


def test_each_seat_is_told_of_its_last_turn_once():
    episode, told = playfield.make("hanabi-xml", num_players=4), []
    while turn := episode.turn:
        told.append("deck 0, your last turn." in last_text(episode))
        make_moves(episode, "D0" if "D0" in turn.view.legal_moves else turn.view.legal_moves[-1])
    assert told == [False] * (len(told) - 4) + [True] * 4
