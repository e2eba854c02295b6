"""How to play a run. None of this changes a result, so a resumed run may differ in it."""

from dataclasses import dataclass, field

from playfield.agents.failures import MAX_RETRIES
from playfield.agents.model import Access


@dataclass(frozen=True)
class Options:
    model: Access = field(default_factory=Access)
    partner: Access = field(default_factory=Access)
    concurrency: int | None = None
    max_total_tokens: int | None = None
    timeout_s: float = 600
    max_retries: int = MAX_RETRIES
    # Whether to save the frames that a model is sent, with the prompts around them.
    frames: bool = True
    # The address of a Ray cluster.
    ray: str | None = None
    resume: bool = False
