"""The `hanabi-xml` environment."""

from pathlib import Path

from playfield.environment import Environment, Example
from playfield.hanabi.arguments import HanabiArguments
from playfield.hanabi.bots import BOTS
from playfield.hanabi.episode import HanabiEpisode


class Hanabi(Environment[HanabiArguments]):
    def start(
        self, args: HanabiArguments, example: Example, folder: Path | None = None
    ) -> HanabiEpisode:
        return HanabiEpisode(args, example.seed)


ENVIRONMENT = Hanabi(id="hanabi-xml", version=1, arguments=HanabiArguments, bots=BOTS)
