"""The commands that play episodes: `eval` and `demo`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from playfield.cli.inputs import environment_args, json_object
from playfield.cli.printing import (
    JsonFlag,
    note,
    number,
    progress_display,
    say,
    say_json,
    say_suite,
    say_summary,
)

if TYPE_CHECKING:
    from playfield.runs.evaluate import Evaluation, Progress

EXIT_INTERRUPTED = 130

DEMOS: tuple[dict[str, Any], ...] = (
    {"env": "hanabi-xml", "agent": "conventions", "num_examples": 20},
    {"env": "lewis-signaling", "agent": "memory", "num_examples": 20, "args": {"num_rounds": 64}},
    {
        "env": "wargames",
        "agent": "reference",
        "num_examples": 1,
        "args": {"game": "doom", "mission": "doom.map.map01.easy"},
    },
)


def evaluate(
    env: Annotated[str | None, Argument(help="hanabi-xml, lewis-signaling or wargames.")] = None,
    model: Annotated[str | None, Option("-m", "--model", help="The model to evaluate.")] = None,
    agent: Annotated[str | None, Option(help="A built-in agent instead, such as random.")] = None,
    partner: Annotated[
        str | None, Option(help="A built-in agent or another model, for the other seats.")
    ] = None,
    num_examples: Annotated[
        int | None, Option("-n", "--num-examples", help="Default, or -1: all of them.")
    ] = None,
    rollouts: Annotated[
        int | None,
        Option("-r", "--rollouts-per-example", min=1, help="Default: the config's, or 1."),
    ] = None,
    max_tokens: Annotated[
        int | None, Option("-t", "--max-tokens", min=1, help="Most tokens in one reply.")
    ] = None,
    temperature: Annotated[float | None, Option("-T", "--temperature", min=0)] = None,
    sampling_args: Annotated[
        str | None, Option("-S", "--sampling-args", help="JSON of more fields for each request.")
    ] = None,
    env_args: Annotated[
        str | None, Option("-a", "--env-args", help="JSON of arguments. Overrides --config.")
    ] = None,
    config: Annotated[Path | None, Option(help="A flat TOML file of arguments.")] = None,
    suite: Annotated[
        str | None, Option(help="A fixed set of WarGames missions: standard-v1 or quick-v1.")
    ] = None,
    split: Annotated[str | None, Option(help="Which seeds: eval (default) or train.")] = None,
    base_url: Annotated[
        str | None, Option("-b", "--api-base-url", help="Default: $OPENAI_BASE_URL, or OpenAI.")
    ] = None,
    key_var: Annotated[
        str | None, Option("-k", "--api-key-var", help="The variable that holds the key.")
    ] = None,
    partner_base_url: Annotated[str | None, Option(help="If the partner has its own -b.")] = None,
    partner_key_var: Annotated[str | None, Option(help="If the partner has its own -k.")] = None,
    concurrency: Annotated[
        int | None,
        Option("-c", "--max-concurrent", min=1, help="Episodes at once. Default: what fits."),
    ] = None,
    max_total_tokens: Annotated[
        int | None, Option(min=1, help="Stop the run once it has used this many tokens.")
    ] = None,
    timeout: Annotated[float, Option(min=0.001, help="Seconds to wait for one reply.")] = 600,
    max_retries: Annotated[
        int | None, Option(min=0, help="Retries of one failed request. Default: 11.")
    ] = None,
    frames: Annotated[bool, Option(help="Save the frames that the model is sent.")] = True,
    ray: Annotated[str | None, Option(help="Play on the Ray cluster at this address.")] = None,
    out: Annotated[
        Path | None, Option(help="The run's folder. Default: a new one in runs/.")
    ] = None,
    resume: Annotated[bool, Option("--resume", help="Finish the run in --out.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Evaluate a model or a built-in agent."""
    from playfield.agents.failures import MAX_RETRIES
    from playfield.agents.model import Access
    from playfield.runs.evaluate import Evaluation
    from playfield.runs.folder import HEADER, Run, new_folder
    from playfield.runs.options import Options
    from playfield.runs.settings import Settings
    from playfield.runs.suite import SuiteEvaluation, saved_suite
    from playfield.validation import validated

    if resume and out is None:
        raise ValueError("--resume needs --out, the folder of the run to finish.")
    saved = Run(out).header if resume and out and (out / HEADER).exists() else None
    started_with = saved.settings if saved else None
    if resume and out and (found := saved_suite(out)):
        suite, started_with = suite or found[0], found[1]
        # A suite's first run knows the endpoint.
        saved = next((Run(file.parent).header for file in out.glob(f"*/player/{HEADER}")), None)
    env = env or (started_with.env if started_with else "wargames" if suite else None)
    if env is None:
        raise ValueError("Name an environment: hanabi-xml, lewis-signaling or wargames.")
    flags: dict[str, Any] = {
        "env": env,
        "model": model,
        "agent": agent,
        "num_examples": num_examples,
        "rollouts_per_example": rollouts,
        "max_tokens": max_tokens,
        "temperature": temperature,
        "split": split,
        "sampling_args": json_object(sampling_args, "-S") if sampling_args else None,
        "args": environment_args(config, env_args) if config or env_args is not None else None,
    }
    # A resumed run keeps whatever the command leaves out.
    fields = started_with.model_dump() if started_with else {}
    if model or agent:
        fields |= {"model": None, "agent": None}
    fields |= {name: value for name, value in flags.items() if value is not None}
    if num_examples == -1:
        fields["num_examples"] = None
    settings = validated(Settings, fields, "eval", noun="setting")
    if partner is not None:
        settings = settings.with_partner(partner)

    def access(role: str, url: str | None, variable: str | None, fallback: Access) -> Access:
        before = saved.endpoints.get(role) if saved else None
        if url is None and before:
            if before["base_url"] is None:
                flag = "-b" if role == "model" else "--partner-base-url"
                raise ValueError(f"Give {flag} again: a URL with a query is not saved.")
            return Access(before["base_url"], variable or before["key_var"])
        return (
            Access(url, variable)
            if url
            else Access(fallback.base_url, variable or fallback.key_var)
        )

    model_access = access("model", base_url, key_var, Access())
    if not settings.model:  # -b and -k are then the partner's.
        partner_base_url, partner_key_var = partner_base_url or base_url, partner_key_var or key_var
    options = Options(
        model=model_access,
        partner=access("partner", partner_base_url, partner_key_var, model_access),
        concurrency=concurrency,
        max_total_tokens=max_total_tokens,
        timeout_s=timeout,
        max_retries=MAX_RETRIES if max_retries is None else max_retries,
        frames=frames,
        ray=ray,
        resume=resume,
    )
    folder = out or new_folder(suite or env, model or agent or "")
    if suite:
        summary = SuiteEvaluation(suite, settings, folder, options).run(_run)
        say_json(summary) if as_json else say_suite(summary)
    else:
        evaluation = Evaluation(settings, folder, options)
        if (count := settings.count_examples()) < (settings.num_examples or 0):
            note(f"Note: -n is {settings.num_examples:,}, but these arguments give only {count:,}.")
        summary = _run(env, evaluation)
        say_json(summary) if as_json else say_summary(summary)
    _exit_for(summary, [*(["--ray", ray] if ray else []), "--out", str(folder), "--resume"])


def _exit_for(summary: dict[str, Any], resume_args: list[str]) -> None:
    import shlex

    from playfield.runs.evaluate import INTERRUPTED

    if summary["stopped"] or summary["errors"]:
        why = {None: "", INTERRUPTED: "Interrupted. "}.get(summary["stopped"], "Out of tokens. ")
        note(f"{why}To finish the run: playfield eval {shlex.join(resume_args)}")
    if summary["stopped"] == INTERRUPTED:
        raise typer.Exit(EXIT_INTERRUPTED)
    if summary["errors"]:
        raise typer.Exit(1)


def _run(label: str, evaluation: "Evaluation") -> dict[str, Any]:
    from playfield.agents.failures import FatalError

    progress = evaluation.progress
    with progress_display(progress.planned) as show:

        def on_progress(now: "Progress") -> None:
            show(now.scored + now.errors, f"{label}: {now.errors:,} errors, {now.tokens:,} tokens")

        try:
            return evaluation.run(on_progress)
        except (FatalError, OSError) as error:
            kept = (
                f". The episodes so far are in {evaluation.folder}, and --resume finishes the run."
            )
            raise OSError(f"{str(error).rstrip('.')}{kept if progress.scored else '.'}") from None


def demo(as_json: JsonFlag = False) -> None:
    """Play all three environments with built-in agents."""
    import tempfile

    from playfield.runs.evaluate import Evaluation
    from playfield.runs.settings import Settings

    results = []
    for fields in DEMOS:
        settings = Settings(**fields)
        with tempfile.TemporaryDirectory(prefix="playfield-demo-") as folder:
            summary = Evaluation(settings, Path(folder)).run()
        if summary["stopped"]:
            raise typer.Exit(EXIT_INTERRUPTED)
        kept = ("env", "episodes", "errors", "error_messages", "reward", "metrics")
        results.append({"agent": settings.agent} | {name: summary[name] for name in kept})
        if not as_json:
            say(_demo_line(settings.args, results[-1]))
    if as_json:
        say_json(results)
    if any(result["errors"] for result in results):
        raise typer.Exit(1)


def _demo_line(args: dict[str, Any], result: dict[str, Any]) -> str:
    start = f"{result['env']:<16} agent {result['agent']:<12}"
    if result["errors"]:
        return f"{start} failed: {next(iter(result['error_messages']))}"
    start += f" reward {number(result['reward']['mean']):<7}"
    if "mission" in args:
        return f"{start} {args['mission']}: {'won' if result['metrics']['win'] else 'lost'}"
    return f"{start} mean of {result['episodes']} episodes"


COMMANDS: dict[str, Any] = {"demo": demo, "eval": evaluate}
