import os
import signal
import struct
import time

import psutil
import pytest

from playfield.episode import GameError
from playfield.wargames.controls import KEYS
from playfield.wargames.runtime.query import Bytes, Call, Float32, Query, Read, Symbol, Text

SEEN = ("frames", "presses", "key", "clicks", "button", "x", "y", "dx", "dy", "wheel", "draws")


def seen(toy):
    return dict(zip(SEEN, struct.unpack("11i", toy.clock.get(Bytes("seen", 44))), strict=True))


def readings(toy):
    return struct.unpack("4q", toy.clock.get(Bytes("readings", 32)))


@pytest.mark.parametrize(
    "env", [{}, {"ON_A_THREAD": "1"}, {"BY_DLSYM": "1"}, {"PLAYFIELD_THREADED": "1"}]
)
def test_time_is_exact_and_only_the_last_frame_is_drawn(start_toy, env):
    toy = start_toy(**env)
    before, began = seen(toy), readings(toy)[0]
    time.sleep(0.05)
    assert toy.advance(100, draw=True) == 100
    assert readings(toy)[0] - began == 100 * 20_000_000
    assert seen(toy)["frames"] == before["frames"] + 100
    assert seen(toy)["draws"] == before["draws"] + 1
    assert (toy.frame().rgb == (before["frames"] + 100, 255, 0)).all()
    toy.advance(5, draw=False)
    assert toy.frame().rgb[0, 0, 0] == before["frames"] + 100


def test_a_threaded_games_server_answers_within_the_tick(start_toy):
    toy = start_toy(PLAYFIELD_THREADED="1")
    for ticks in (1, 1, 50):
        toy.advance(ticks, draw=False)
        assert struct.unpack("i", toy.clock.get(Bytes("answers", 4))) == (seen(toy)["frames"],)


def test_the_date_and_entropy_follow_the_seed(start_toy):
    first, again, other = (readings(start_toy(seed)) for seed in (1, 1, 2))
    assert first == again
    assert all(mine != theirs for mine, theirs in zip(first[1:], other[1:], strict=True))


def test_every_input_arrives_in_the_next_tick(start_toy):
    toy = start_toy()
    symbols = set()
    for count, key in enumerate(KEYS, 1):
        for down in (True, False):
            toy.key(key, down)
            toy.advance(1, draw=False)
        assert seen(toy)["presses"] == count
        assert len(key) > 1 or seen(toy)["key"] == ord(key)
        symbols.add(seen(toy)["key"])
    assert len(symbols) == len(KEYS)
    toy.move_mouse(31, 47)
    toy.button("right", True)
    toy.scroll(0, -3)
    toy.advance(1, draw=False)
    assert [seen(toy)[name] for name in ("x", "y", "button", "wheel")] == [31, 47, 3, -3]


def test_a_grabbed_pointer_moves_further_than_the_screen(start_toy):
    toy = start_toy()
    toy.clock.get(Call("SDL_SetRelativeMouseMode", 1, returns="i"))
    toy.advance(2, draw=False)
    before = seen(toy)
    for _ in range(10):
        toy.display.move_mouse_by(100, -7)
        toy.advance(1, draw=False)
    assert (seen(toy)["dx"] - before["dx"], seen(toy)["dy"] - before["dy"]) == (1000, -70)


def test_queries_call_and_read(start_toy):
    clock = start_toy().clock
    null = Read("nothing")
    values = {
        "mixed": Call("weigh", 3, Float32(1.5), 0.25, returns="d"),
        "float": Call("halve", Float32(5), returns="f"),
        "negative": Call("atoi", "-12", returns="i"),
        "chained": Call("abs", Call("atoi", "0", returns="i"), returns="i"),
        "text": Text(Call("strdup", "żółw") + 2),
        "behind null": Text(Read(null + 8)),
        "absent": Symbol("no_such_thing"),
    }
    assert list(clock.ask(Query(values)).values()) == [4.75, 2.5, -12, 0, "ółw", None, 0]
    with pytest.raises(GameError, match="does not export no_such_thing"):
        clock.get(Call("no_such_thing"))


def test_a_watch_stops_play_on_the_very_tick(start_toy):
    toy = start_toy()
    toy.clock.watch(Query({"date": Read(Symbol("readings") + 8, "q")}))
    assert toy.advance(1000, draw=False) < 50
    assert toy.clock.tripped
    assert readings(toy)[0] % 10**9 == 0
    assert toy.advance(10, draw=False) == 0
    toy.clock.watch(Query({}))
    assert toy.advance(10, draw=False) == 10


def test_a_frozen_game_uses_no_cpu_in_any_thread(start_toy):
    toy = start_toy()
    toy.clock.get(Call("start_spinning"))
    toy.clock.freeze()
    game = psutil.Process(toy.clock.pid)
    time.sleep(0.1)
    before = game.cpu_times()
    time.sleep(0.2)
    assert game.cpu_times() == before
    assert toy.advance(3, draw=True) == 3


@pytest.mark.parametrize(("process", "name"), [("toy", "game"), ("Xvfb", "game|display")])
def test_a_killed_process_is_an_error(start_toy, process, name):
    toy = start_toy()
    processes = [psutil.Process(pid) for pid in toy.sandbox.pids()]
    next(each for each in processes if each.name() == process).kill()
    with pytest.raises(GameError, match=f"({name}) ended"):
        toy.advance(3, draw=True)
        toy.frame()
    toy.close()
    assert not any(each.is_running() for each in processes)


def test_a_hung_game_is_an_error_and_stays_one(start_toy):
    toy = start_toy()
    os.kill(toy.clock.pid, signal.SIGSTOP)
    with pytest.raises(GameError, match="did not answer"):
        toy.clock.run(1, timeout=0.1)
    os.kill(toy.clock.pid, signal.SIGCONT)
    with pytest.raises(GameError, match="did not answer"):
        toy.clock.run(1)
