"""Self-contained HTML pages."""

import base64
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd
import yaml

from rlsort.analysis.tables import readable
from rlsort.analysis.verdicts import interval, short
from rlsort.pipeline.job import Job

BASE = Path(__file__).with_name("base.html.j2")


def changes(settings: Any, papers: Any, path: str = "") -> Iterator[str]:
    """Each setting that is not at the papers' value."""
    if isinstance(papers, dict) and papers:
        for key, value in papers.items():
            yield from changes(settings[key], value, f"{path}.{key}".lstrip("."))
    elif settings != papers:
        yield f"{path} is {settings}, not {papers}"


def write_page(job: Job, template: Path, **context: Any) -> None:
    def image(name: str) -> str:
        (path,) = job.find(f"{name}.png")
        return "data:image/png;base64," + base64.b64encode(path.read_bytes()).decode()

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([template.parent, BASE.parent]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.globals.update(
        image=image,
        interval=interval,
        short=short,
        readable=readable,
        percent="{:.0%}".format,
        rows=lambda frame: pd.DataFrame(frame).to_dict("records"),
        captions=job.settings["captions"],
        settings=job.settings["config"],
        settings_text=yaml.safe_dump(job.settings["config"], sort_keys=False, allow_unicode=True),
        changed=list(changes(job.settings["config"], job.settings["papers"])),
        provenance=job.versions(),
    )
    with job.output("report.html") as path:
        page = environment.get_template(template.name).render(context)
        path.write_text(page, encoding="utf-8")
