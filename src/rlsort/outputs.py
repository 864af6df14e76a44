"""The files that rules declare, and what a page says about its run."""

from collections.abc import Callable, Iterable
from typing import Any

from snakemake.io import report

from rlsort import config as configuration
from rlsort.files import PROJECT

CAPTIONS = PROJECT / "workflow/captions"
VERDICTS = ("numbers", "claims", "findings", "effects", "calibration")


def metrics(folder: str, *names: str) -> dict[str, str]:
    return {name: f"results/{folder}/{name}.parquet" for name in names}


def captioned(path: str, study: str, *names: str) -> Any:
    """For `snakemake --report`, with the first of those captions that exists."""
    files = [CAPTIONS / f"{study}_{name}.rst" for name in names]
    caption = next((str(file) for file in files if file.exists()), None)
    return report(path, caption=caption, category=study)


def figure(folder: str, name: str, caption: str) -> list[Any]:
    path, study = f"results/{folder}/figures/{name}", folder.partition("/")[0]
    return [captioned(f"{path}.png", study, caption), f"{path}.pdf"]


def figures(folder: str, *names: str) -> dict[str, list[Any]]:
    """Each with the caption of its own name."""
    return {name: figure(folder, name, name) for name in names}


def tables(study: str, names: Iterable[str]) -> dict[str, list[Any]]:
    paths = {name: f"results/{study}/tables/{name}" for name in names}
    return {
        name: [captioned(f"{path}.csv", study, name, "tables"), f"{path}.tex"]
        for name, path in paths.items()
    }


def shown(
    config: configuration.Config, *sections: str, warn: set[str], captions: str = ""
) -> Callable[[Any], Any]:
    """A page's sections of the config with their captions, and the defaults of those in `warn`."""

    def dump(settings: configuration.Config, names: set[str]) -> Any:
        no_effect = {
            name: {"batch"} for name in names if hasattr(getattr(settings, name, 0), "batch")
        }
        return settings.model_dump(mode="json", include=names, exclude=no_effect)

    def described(_wildcards: Any) -> dict[str, Any]:
        studies = [captions] if captions else sections
        files = sorted(path for study in studies for path in CAPTIONS.glob(f"{study}_*.rst"))
        return {
            "config": dump(config, {"seed", *sections}),
            "defaults": dump(configuration.validate({}), warn),
            "captions": {path.stem: " ".join(path.read_text("utf-8").split()) for path in files},
        }

    return described
