"""The settings that experiments read: the seed, the shared ones, and a section each."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, Self

from pydantic import Field, ValidationError, create_model

from rlsort.errors import InputError
from rlsort.experiments.listed import EXPERIMENTS
from rlsort.experiments.section import Section
from rlsort.learning.settings import Evaluation, Learner
from rlsort.schema import Settings, Whole, merge

SHARED = ("learner", "evaluation")


class Sections(Settings):
    seed: Annotated[Whole, Field(ge=0)] = 2020
    learner: Learner = Field(default_factory=Learner)
    evaluation: Evaluation = Field(default_factory=Evaluation)

    @classmethod
    @cache
    def sharing(cls) -> dict[str, list[str]]:
        """Each section, and the shared settings that it takes unless it overrides them."""
        return {
            name: [key for key in SHARED if key in field.annotation.model_fields]
            for name, field in cls.model_fields.items()
            if isinstance(field.annotation, type) and issubclass(field.annotation, Section)
        }

    @classmethod
    def _spread(cls, raw: Mapping[str, Any]) -> Any:
        inherited = {
            section: {key: raw[key] for key in keys if raw.get(key) is not None}
            for section, keys in cls.sharing().items()
        }
        return merge(inherited, raw)

    @classmethod
    def checked(cls, raw: Mapping[str, Any], where: str = "") -> Self:
        try:
            # First, or one mistake would be reported for every section.
            Sections.model_validate({key: raw[key] for key in SHARED if key in raw})
            return cls.model_validate(cls._spread(raw))
        except ValidationError as error:
            lines = []
            for problem in error.errors():
                key, value = ".".join(map(str, problem["loc"])) or "top level", problem["input"]
                given = "" if isinstance(value, Mapping) else f" (got {value!r})"
                lines.append(f"  {key}: {problem['msg'].removeprefix('Value error, ')}{given}")
            raise InputError("\n".join([f"Invalid settings{where}:", *lines])) from None

    def changed(self, changes: Mapping[str, Any], where: str = "") -> Self:
        """A shared setting then changes in every section."""
        return self.checked(merge(self.model_dump(), self._spread(changes)), where)


_FIELDS: dict[str, Any] = {
    experiment.section: (experiment.model, Field(default_factory=experiment.model))
    for experiment in EXPERIMENTS
}
ExperimentSections = create_model("ExperimentSections", __base__=Sections, **_FIELDS)
