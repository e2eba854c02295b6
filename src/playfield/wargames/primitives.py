"""What a reward profile can pay for."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Primitive:
    """Pays for the sum of some `fields` of the trusted state, times `scale`.

    change   its net change since the start
    record   how far its highest value is above the start, so only new ground pays
    rise     all of its rises, added up
    fall     all of its falls, added up
    seconds  its value times the game seconds for which it holds
    """

    pays: Literal["change", "record", "rise", "fall", "seconds"]
    fields: tuple[str, ...]
    scale: float = 1.0


# Every game has these.
COMMON_PRIMITIVES = {
    "progress": Primitive("record", ("mission.progress",)),
    "time_penalty": Primitive("change", ("tick",), scale=-1),
}
