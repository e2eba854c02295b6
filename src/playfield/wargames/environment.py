"""The `wargames` environment."""

import hashlib
import uuid
from collections.abc import Iterator
from pathlib import Path

from playfield.environment import Environment, Example, Needs, Split
from playfield.wargames.arguments import WarGamesArguments
from playfield.wargames.bots import Idle, Masher, Reference
from playfield.wargames.episode import WarGamesEpisode

# What Playfield itself holds for an episode: mostly the frames in its context.
EPISODE_MB = 40


class WarGames(Environment[WarGamesArguments]):
    def start(
        self, args: WarGamesArguments, example: Example, folder: Path | None = None
    ) -> WarGamesEpisode:
        if example.mission is None:
            mission = args.chosen_missions[example.seed % len(args.chosen_missions)]
        else:
            mission = args.catalogue.mission(example.mission)
        if folder is None:
            name = f"{mission.id}-{example.seed}-{uuid.uuid4().hex[:8]}"
            folder = Path(args.record_dir).expanduser() / name
        return WarGamesEpisode(args, mission, example.seed, folder)

    def examples(self, args: WarGamesArguments, split: Split) -> Iterator[Example]:
        seeds = args.seeds or (args.split_seeds(split) if args.seed is None else [args.seed])
        # Missions vary fastest, so that the first few examples cover them all.
        return (Example(seed, mission.id) for seed in seeds for mission in args.chosen_missions)

    def needs(self, args: WarGamesArguments) -> Needs:
        return Needs(blocking=True, memory_mb=args.catalogue.game.memory_mb + EPISODE_MB)

    def require_installed(self, args: WarGamesArguments) -> None:
        for mission in args.chosen_missions:
            args.catalogue.game.require_installed(mission)

    def versions(self, args: WarGamesArguments) -> dict[str, str]:
        game = args.catalogue.game
        # A user's files can change under the same ids.
        scenario = repr((args.profile, args.chosen_missions)).encode()
        return super().versions(args) | {
            game.id: f"{game.version} ({game.release})",
            "missions_and_profile": hashlib.sha256(scenario).hexdigest()[:12],
        }


ENVIRONMENT = WarGames(
    id="wargames",
    version=1,
    arguments=WarGamesArguments,
    bots={"random": Masher, "idle": Idle, "reference": Reference},
)
