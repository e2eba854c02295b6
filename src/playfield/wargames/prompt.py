"""What the model is told. Nothing here sees the trusted state."""

import json
from dataclasses import dataclass

from playfield.wargames.arguments import WarGamesArguments
from playfield.wargames.controls import MAX_CALLS, MAX_WAIT_MS, keys_of
from playfield.wargames.frames import Frame
from playfield.wargames.missions import Mission
from playfield.wargames.text_calls import HOW_TO_WRITE_CALLS

MAX_SILENT_REPLIES = 3

REMINDER = (
    "Your reply had no tool call, so nothing happened. Call wait to let time pass. "
    f"{MAX_SILENT_REPLIES} such replies in a row give up the mission."
)


@dataclass(frozen=True, slots=True)
class View:
    """All that the player may know."""

    frame: Frame
    step: int
    reward: float
    total_reward: float
    # The keys and mouse buttons that are down.
    held: tuple[str, ...]
    end_reason: str | None = None

    @property
    def status(self) -> dict[str, object]:
        return {
            "step": self.step,
            "reward": round(self.reward, 4) + 0.0,
            "total_reward": round(self.total_reward, 4) + 0.0,
            "finished": self.end_reason is not None,
            "end_reason": self.end_reason,
        }


def status_texts(view: View) -> list[str]:
    held = [f"Still down: {', '.join(view.held)}"] if view.held else []
    return [json.dumps(view.status), *held]


def system_prompt(args: WarGamesArguments, mission: Mission) -> str:
    game = args.catalogue.game
    seconds = round(mission.time_limit_ticks * game.tick_ms / 1000)
    clock = "runs on" if args.clock == "realtime" else "is frozen"
    return (
        f"You are playing {game.title} with mouse and keyboard, and see it in frames of "
        f"{args.width}x{args.height} pixels.\n\n"
        f"Goal: {mission.goal}\n"
        f"You have {args.max_steps} turns and {seconds} seconds of game time.\n\n"
        f"Controls: {game.controls}\n"
        f"Keys that reach the game: {' '.join(keys_of(game))}\n\n"
        f"Each turn, reply with tool calls: up to {MAX_CALLS}, which run in order. You then get "
        f"the new frame. The game {clock} while you think. Each input takes one tick "
        f"({float(game.tick_ms):.3g} ms), and wait lets it run, for up to {MAX_WAIT_MS} ms a turn. "
        "Keys and buttons stay down until you release them, across turns too. To hold a key for a "
        "while, call key_down, wait and key_up in one reply."
    ) + (f"\n\n{HOW_TO_WRITE_CALLS}" if args.tool_format == "text" else "")
