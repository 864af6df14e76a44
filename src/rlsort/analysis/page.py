"""Self-contained HTML pages."""

import base64
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd
import yaml

from rlsort.analysis.colours import COLOUR
from rlsort.analysis.tables import readable
from rlsort.analysis.verdicts import interval, short
from rlsort.schema import Settings, differences

BASE = Path(__file__).with_name("base.html.j2")


class Shown(Settings):
    """What a page says about the run."""

    config: dict[str, Any]  # Its sections of the settings,
    defaults: dict[str, Any]  # and the shipped values of those that it warns about.
    captions: dict[str, str]


def images(files: Iterable[Path]) -> dict[str, str]:
    """Each PNG among the files, by its name, as a URL that holds it."""
    return {
        path.stem: "data:image/png;base64," + base64.b64encode(path.read_bytes()).decode()
        for path in files
        if path.suffix == ".png"
    }


def write_page(page: Path, template: Path, shown: Shown, **context: Any) -> None:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([template.parent, BASE.parent]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
    )
    changed = differences(shown.defaults, {key: shown.config[key] for key in shown.defaults})
    environment.globals.update(
        colour=COLOUR,
        interval=interval,
        short=short,
        readable=readable,
        percent="{:.0%}".format,
        rows=lambda frame: pd.DataFrame(frame).to_dict("records"),
        captions=shown.captions,
        settings=shown.config,
        settings_text=yaml.safe_dump(shown.config, sort_keys=False, allow_unicode=True),
        changed=[f"{name} is {ours}, not {default}" for name, default, ours in changed],
    )
    page.write_text(environment.get_template(template.name).render(context), encoding="utf-8")
