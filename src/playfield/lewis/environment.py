"""The `lewis-signaling` environment."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from playfield.environment import Environment, Example
from playfield.lewis.arguments import LewisArguments
from playfield.lewis.bots import BOTS
from playfield.lewis.episode import LewisEpisode
from playfield.lewis.report import report


class Lewis(Environment[LewisArguments]):
    def start(
        self, args: LewisArguments, example: Example, folder: Path | None = None
    ) -> LewisEpisode:
        return LewisEpisode(args, example.seed)

    def report(self, args: LewisArguments, details: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
        return report(args, details)


ENVIRONMENT = Lewis(id="lewis-signaling", version=1, arguments=LewisArguments, bots=BOTS)
