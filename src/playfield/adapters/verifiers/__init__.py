"""Any environment as a verifiers module, for both `load_environment` and `verifiers.v1`.

No release has to offer both, so each half is imported only when it is asked for.
"""

from typing import Any

from playfield.registry import find_environment


def load(env_id: str, args: dict[str, Any]) -> Any:
    from playfield.adapters.verifiers.legacy import GameEnv

    environment = find_environment(env_id)
    return GameEnv(environment, environment.check(args))


def plugin(env_id: str, name: str) -> Any:
    """A module's `__getattr__`: the classes that `verifiers.v1` looks up through `__all__`."""
    if name not in ("Taskset", "Env", "Harness"):
        raise AttributeError(f"module {env_id.replace('-', '_')!r} has no attribute {name!r}")
    try:
        from playfield.adapters.verifiers import harness, v1
    except (ModuleNotFoundError, AttributeError, TypeError) as error:
        # verifiers reads these three as "no such plugin", and may go on with a cloud sandbox.
        raise ImportError(f"Can't load {env_id} for verifiers.v1: {error}") from error
    if name == "Taskset":
        return v1.taskset_class(env_id)
    return v1.GameEnv if name == "Env" else harness.ChatHarness
