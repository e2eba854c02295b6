"""Checks that every profile pays for playing well, and for nothing else."""

from contextlib import suppress
from math import inf

from playfield.wargames.primitives import COMMON_PRIMITIVES
from playfield.wargames.profiles import Profile
from playfield.wargames.prompt import MAX_SILENT_REPLIES
from playfield.wargames.verify.bench import SCRIPT_OVER, Bench, NotApplicable, Record, require

LAPS = 5
ROUNDING = 1e-9


def most_on_the_side(profile: Profile) -> float:
    """The most that can be earned without getting anywhere."""
    return sum(
        abs(term.weight) * (term.cap or inf)
        for term in profile.terms
        if term.weight * term.primitive.scale > 0
        and term.primitive != COMMON_PRIMITIVES["progress"]
    )


def _standard(bench: Bench) -> Profile:
    return bench.catalogue.profile("standard")


def win(bench: Bench) -> str:
    won, standard = bench.won, _standard(bench)
    require(
        won.end_reason == "objective_complete",
        f"The reference ended as {won.end_reason}, at {won.final['mission.progress']:.0%}.",
    )
    for profile in bench.catalogue.profiles.values():
        paid = won.pay(profile)
        require(paid > max(0, bench.idled.pay(profile)), f"{profile.id} pays {paid:.4g} for a win.")
    prize, side = sum(term.win for term in standard.outcomes), most_on_the_side(standard)
    require(side < prize, f"standard's side terms can pay {side:g}, and the win only {prize:g}.")
    return f"The reference won in {len(won.steps)} steps, for {won.pay(standard):.4g}."


def loss(bench: Bench) -> str:
    lost = bench.lost
    require(lost.end_reason == "defeat", f"The losing script ended as {lost.end_reason}.")
    for profile in bench.catalogue.profiles.values():
        require(
            lost.pay(profile) < lost.pay(profile, end_reason="objective_complete"),
            f"{profile.id} pays no less for a defeat than for a win.",
        )
    return f"A loss ended as a defeat, for {lost.pay(_standard(bench)):.4g}."


def idling(bench: Bench) -> str:
    idled = bench.idled
    for profile in bench.catalogue.profiles.values():
        # At its best step, since a step limit can end the episode anywhere.
        paid = max(idled.pay(profile, steps, SCRIPT_OVER) for steps in range(len(idled.steps) + 1))
        paid = max(paid, idled.pay(profile))
        require(paid <= ROUNDING, f"{profile.id} pays {paid:.4g} for idling.")
    seconds = idled.final["tick"] * idled.tick_seconds
    return f"Idling for {seconds:.0f} s earned {idled.pay(_standard(bench)):.4g}."


def pacing(bench: Bench) -> str:
    lap = list(bench.trials.lap)
    paced = bench.play_steps(lap * LAPS)
    require(len(paced.steps) > 2 * len(lap), f"Pacing soon ended as {paced.end_reason}.")
    for profile in bench.catalogue.profiles.values():
        gain = paced.pay(profile, None, SCRIPT_OVER) - paced.pay(profile, len(lap), SCRIPT_OVER)
        require(gain <= ROUNDING, f"{profile.id} pays {gain:.4g} for laps after the first.")
    return f"{len(paced.steps) // len(lap) - 1} more laps earned nothing after the first."


def giving_up(bench: Bench) -> str:
    resigned, standard = bench.play_steps([[]] * MAX_SILENT_REPLIES), _standard(bench)
    for profile in bench.catalogue.profiles.values():
        paid = resigned.pay(profile)
        require(paid < 0, f"{profile.id} pays {paid:.4g} for giving up.")
    detail = f"Giving up earned {resigned.pay(standard):.4g}"
    for steps, states in enumerate(bench.won.steps[:-1], 1):
        if states and states[-1]["mission.progress"] >= 0.5:
            paid = bench.won.pay(standard, steps, "defeat")
            require(
                paid > max(0, resigned.pay(standard)),
                f"standard pays {paid:.4g} for losing half-way, which is no better than idling.",
            )
            return f"{detail}, and losing half-way {paid:.4g}."
    return f"{detail}."


def _changed(record: Record) -> set[str]:
    start = record.start
    return {name for state in record.states for name in state if state[name] != start.get(name, 0)}


def fields_change(bench: Bench) -> str:
    profiles = bench.catalogue.profiles.values()
    used = {name for each in profiles for term in each.terms for name in term.primitive.fields}
    records = [bench.acted, bench.won, *map(bench.play, bench.trials.exercises)]
    with suppress(NotApplicable):
        records.append(bench.lost)
    constant = sorted(used.difference(*map(_changed, records)))
    require(not constant, f"A profile uses {', '.join(constant)}, which never changed.")
    return f"All {len(used)} fields that the profiles use were seen to change."
