"""What an episode writes under `recorder_mode`."""

import json
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from playfield.wargames.frames import ImageFormat
from playfield.wargames.missions import State
from playfield.wargames.prompt import View


class Recorder:
    """`summary.json`, and if `full`, `steps.jsonl` and `frames/`."""

    def __init__(self, folder: Path, full: bool, image_format: ImageFormat) -> None:
        self._folder = folder
        self._full = full
        self._image_format = image_format
        folder.mkdir(parents=True, exist_ok=True)
        # A resumed run plays an unfinished episode again in the same folder.
        shutil.rmtree(folder / "frames", ignore_errors=True)
        (folder / "summary.json").unlink(missing_ok=True)
        if full:
            (folder / "frames").mkdir()
            (folder / "steps.jsonl").write_bytes(b"")

    def add_step(
        self,
        view: View,
        calls: Sequence[Mapping[str, Any]],
        state: State,
        terms: Mapping[str, float],
    ) -> None:
        if not self._full:
            return
        frame = f"frames/{view.step:05}.{'jpg' if self._image_format == 'jpeg' else 'png'}"
        (self._folder / frame).write_bytes(view.frame.encode(self._image_format))
        line = {**view.status, "calls": calls, "terms": terms, "state": state, "frame": frame}
        with (self._folder / "steps.jsonl").open("a") as file:
            print(json.dumps(line), file=file)

    def add_summary(self, summary: Mapping[str, Any]) -> None:
        (self._folder / "summary.json").write_text(json.dumps(summary, indent=2) + "\n")
