"""The charts in the user's cache, each named for its mission."""

import re
import shutil
import tempfile
import zlib
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from playfield.wargames.game import Installer, Lack
from playfield.wargames.games.quaver.defaults import ARCHIVES, DEFAULT_CHARTS, RELEASE_URL
from playfield.wargames.runtime.host import cache_folder

if TYPE_CHECKING:
    from playfield.wargames.games.quaver.charts import Chart

_LONGEST_SLUG = 150
# Notes a second, up to which a chart has each label.
_LABELS = {"easy": 2.5, "normal": 5.5, "hard": float("inf")}


def _folder() -> Path:
    return cache_folder() / "quaver-charts"


def chart_path(name: str) -> Path:
    return _folder() / f"{name}.qua"


def installed_charts() -> list[str]:
    return sorted(path.stem for path in _folder().glob("*.qua"))


def load_chart(name: str) -> "Chart":
    return _parsed(chart_path(name), chart_path(name).stat().st_mtime_ns)


@lru_cache(maxsize=16)
def _parsed(path: Path, changed_at: int) -> "Chart":
    from playfield.wargames.games.quaver.charts import parse_chart

    return parse_chart(path.read_bytes(), str(path))


def name_of(chart: "Chart", content: bytes) -> str:
    words = f"{chart.artist} {chart.title} {chart.difficulty_name}".lower()
    slug = "-".join(re.findall("[a-z0-9]+", words))[:_LONGEST_SLUG] or "chart"
    number = chart.map_id if chart.map_id >= 0 else f"{zlib.crc32(content):08x}"
    rate = 1000 * len(chart.notes) / max(1, chart.length_ms)
    return f"{slug}.{number}.{next(label for label, most in _LABELS.items() if rate <= most)}"


class ChartInstaller(Installer):
    terms = (
        "Quaver's default charts are licensed under CC BY-NC 4.0, for non-commercial use only: "
        "https://creativecommons.org/licenses/by-nc/4.0/"
    )

    @property
    def download_mb(self) -> int:
        return 0 if self.installed() else 60

    def installed(self) -> bool:
        return set(installed_charts()) >= set(DEFAULT_CHARTS)

    def lacks(self) -> list[Lack]:
        return []

    def install(self, report: Callable[[str], None], source: Path | None = None) -> None:
        from playfield.wargames.games.quaver.charts import chart_files, parse_chart
        from playfield.wargames.runtime.releases import check_digest, download

        _folder().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=_folder()) as name:
            draft = Path(name)
            for archive, digest in ARCHIVES.items() if source is None else ():
                download(f"{RELEASE_URL}/{quote(archive)}", draft / archive, report)
                check_digest(draft / archive, "git", digest)
            charts = {
                name_of(parse_chart(content, origin), content): content
                for origin, content in chart_files(source or draft)
            }
            if not charts:
                raise ValueError(f"{source} holds no .qua chart.")
            for chart, content in charts.items():
                (draft / "chart").write_bytes(content)
                (draft / "chart").replace(chart_path(chart))
                report(f"Added quaver.chart.{chart}")

    def uninstall(self) -> None:
        shutil.rmtree(_folder(), ignore_errors=True)
