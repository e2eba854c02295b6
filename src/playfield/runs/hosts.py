"""Where a run's episodes are played. This process is one such place, and a cluster another."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from pathlib import Path

from playfield.agents.bots import make_bot
from playfield.agents.endpoint import Endpoint, open_session
from playfield.agents.model import Access, Model
from playfield.episode import GameError
from playfield.runs.budget import Budget
from playfield.runs.live import LiveEpisode
from playfield.runs.machine import allow_open_files, default_concurrency
from playfield.runs.options import Options
from playfield.runs.prompts import PromptLog
from playfield.runs.records import Record
from playfield.runs.settings import Job, Settings
from playfield.runs.team import Team


class NoNodeError(GameError):
    """No node of the cluster can play the run."""


@dataclass(frozen=True)
class Served:
    """A model, and how any machine reaches it."""

    name: str
    url: str
    key: str | None = field(repr=False)

    @classmethod
    def of(cls, name: str | None, access: Access) -> "Served | None":
        return None if name is None else cls(name, access.url(), access.key())


@dataclass(frozen=True)
class Plan:
    """All that it takes to play any of a run's episodes, here or in another process."""

    settings: Settings
    options: Options
    model: Served | None
    partner: Served | None

    @property
    def has_model(self) -> bool:
        return bool(self.model or self.partner)


class Host(ABC):
    @abstractmethod
    async def open(self, episodes: int) -> int:
        """Get ready for so many episodes. Returns how many may be played at once."""

    @abstractmethod
    async def play(self, job: Job, record: Record, folder: Path) -> None:
        """Play one episode into `record` and `folder`, which keep what there is if this raises."""

    @abstractmethod
    async def close(self) -> None: ...


class LocalHost(Host):
    """Made inside the event loop that it plays on."""

    def __init__(self, plan: Plan, budget: Budget) -> None:
        self._plan = plan
        self._environment = plan.settings.environment
        self._args = plan.settings.arguments()
        self._needs = self._environment.needs(self._args)
        self._session = open_session(plan.options.timeout_s)
        agent = str(plan.settings.agent)
        lead = self._model(plan.model) if plan.model else make_bot(self._environment, agent)
        self._team = Team(lead, self._model(plan.partner) if plan.partner else None, budget)

    def _model(self, served: Served) -> Model:
        endpoint = Endpoint(self._session, served.url, served.key, self._plan.options.max_retries)
        return Model(endpoint, served.name, self._plan.settings.sampling())

    async def open(self, episodes: int) -> int:
        self._environment.require_installed(self._args)
        plan = self._plan
        limit = plan.options.concurrency or default_concurrency(self._needs, plan.has_model)
        limit = min(limit, episodes)
        allow_open_files(limit)
        return limit

    async def play(self, job: Job, record: Record, folder: Path) -> None:
        # A text game's prompts follow from its replies. A real game may be missing, or drift.
        log = PromptLog(folder) if self._needs.blocking and self._plan.options.frames else None
        async with LiveEpisode(self._environment, self._args, job.example, folder) as live:
            await self._team.play(live, job, record, log)

    async def close(self) -> None:
        await self._session.close()
