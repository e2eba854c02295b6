"""The built-in agents. Like a model, they play through the seven tools."""

import json
from random import Random
from typing import Any

from playfield.chat import Message, Reply
from playfield.environment import Bot, Player
from playfield.episode import Episode, Turn
from playfield.wargames import scripts
from playfield.wargames.controls import MAX_WAIT_MS, keys_of
from playfield.wargames.episode import WarGamesEpisode
from playfield.wargames.prompt import View
from playfield.wargames.scripts import Script, Step


def reply_of(step: Step) -> Message:
    return {
        "role": "assistant",
        "content": "",
        "tool_calls": [
            {
                "id": f"call_{index}",
                "type": "function",
                "function": {"name": call.tool, "arguments": json.dumps(call.arguments)},
            }
            for index, call in enumerate(step)
        ],
    }


def scripted_player(script: Script, episode: WarGamesEpisode) -> Player:
    steps = iter(script(episode.session))
    return lambda turn: reply_of(next(steps, ()))


class Idle(Bot):
    """Only waits."""

    def player(self, episode: Episode[Any], rng: Random) -> Player:
        return lambda turn: reply_of([scripts.wait(MAX_WAIT_MS)])


class Masher(Bot):
    """Each step, one random input that reaches the game, and a quarter of a second."""

    def player(self, episode: Episode[Any], rng: Random) -> Player:
        assert isinstance(episode, WarGamesEpisode)
        game, width, height = episode.game, episode.args.width, episode.args.height
        keys, buttons = keys_of(game), sorted(game.buttons)

        def play(turn: Turn[View]) -> Reply:
            held = [key for key in turn.view.held if key in game.keys]
            step = [scripts.key_up(key) for key in held if rng.random() < 0.5]
            if game.uses_pointer and rng.random() < 0.25:
                step.append(scripts.move_mouse(rng.randrange(width), rng.randrange(height)))
            if buttons and (not keys or rng.random() < 0.25):
                button = rng.choice(buttons)
                step += [scripts.mouse_down(button), scripts.mouse_up(button)]
            elif keys:
                step.append(scripts.key_down(rng.choice(keys)))
            return reply_of([*step, scripts.wait(250)])

        return play


class Reference(Bot):
    """Wins a mission that has a reference script."""

    def player(self, episode: Episode[Any], rng: Random) -> Player:
        assert isinstance(episode, WarGamesEpisode)
        script = episode.game.reference(episode.mission)
        if script is None:
            raise ValueError(
                f"{episode.mission.id} has no reference win. "
                f"`playfield missions {episode.game.id}` shows which missions have one."
            )
        return scripted_player(script, episode)
