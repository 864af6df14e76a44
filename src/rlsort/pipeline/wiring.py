"""What the rules call: it turns a stage and its slice of the settings into an input file."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from rlsort.config import Config
from rlsort.pipeline import ledger

Slice = Callable[[Any], dict[str, Any]] | dict[str, Any]


class Specs:
    def __init__(self, locate: Callable[[str], str], *, renew: bool) -> None:
        self.locate = locate  # Applies a Snakemake module's prefix.
        self.renew = renew  # Only for the process that decides what runs.

    def __call__(
        self, stage: str, settings: Slice, name: str | None = None
    ) -> Callable[[Any], str]:
        """An input function. `stage` is a module of rlsort that has a `stage` function."""

        def spec(wildcards: Mapping[str, str]) -> str:
            given = settings(wildcards) if callable(settings) else settings
            file, content = ledger.describe(f"rlsort.{stage}", given)
            parts = [f"{key}={value}" for key, value in sorted(wildcards.items())]
            job = ",".join([name or stage.removeprefix("studies."), *parts])
            path = f"results/.jobs/{job}/{file}"
            ledger.request(Path(self.locate(path)), content, renew=self.renew)
            return path

        return spec


def page_settings(config: Config, sections: set[str], captions: Path) -> dict[str, Any]:
    """What a page shows: its sections of the config, their defaults, and the captions."""
    unshown = {section: {"batch"} for section in sections}
    shown = config.model_dump(mode="json", include={"seed", *sections}, exclude=unshown)
    science = {"transfer", "strategic"} & sections or sections - {"statistics"}
    papers = Config().model_dump(mode="json", include=science, exclude=unshown)
    files = sorted(path for section in sections for path in captions.glob(f"{section}_*.rst"))
    texts = {path.stem: " ".join(path.read_text("utf-8").split()) for path in files}
    return {"config": shown, "papers": papers, "captions": texts}
