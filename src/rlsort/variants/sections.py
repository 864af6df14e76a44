"""The settings that experiments read: the seed, the shared ones, and a section each."""

from collections.abc import Iterator, Mapping
from functools import cache, partial
from typing import Annotated, Any, Self

from pydantic import Field, ValidationError, create_model

from rlsort.code_names import as_typed
from rlsort.errors import InputError
from rlsort.experiments.listed import EXPERIMENTS
from rlsort.experiments.section import Part, Section
from rlsort.learning.roster import NETWORKS
from rlsort.learning.settings import Evaluation, Learner
from rlsort.problem.moves import ANY, Moves
from rlsort.schema import Settings, Whole, merge
from rlsort.variants.parameters import Parameters, Recipes, bind, refuse_untaken

SHARED = ("learner", "evaluation", "moves")


class Sections(Settings):
    seed: Annotated[Whole, Field(ge=0)] = 2020
    learner: Learner = Field(default_factory=Learner)
    evaluation: Evaluation = Field(default_factory=Evaluation)
    moves: Moves = ANY
    own: Parameters = {}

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
        """This runs no code of a user's."""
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

    def parts(self) -> Iterator[Part]:
        sections = (section for section in vars(self).values() if hasattr(section, "parts"))
        return (part for section in sections for part in section.parts())

    def recipes(self) -> Recipes:
        return {}

    def spare_parameters(self) -> Mapping[str, Any]:
        return {}

    def bound(self) -> Self:
        """With each piece of code's parameters in its name. This asks users' code for them."""
        networks = (as_typed(part.name) in NETWORKS for part in self.parts())
        if not (self.own or self.spare_parameters() or any(networks)):
            return self
        binding = partial(bind, self.own, self.spare_parameters(), self.recipes())
        try:
            return self.model_validate(self.model_dump(), context=binding)
        except ValidationError as error:
            raise InputError(error.errors()[0]["msg"].removeprefix("Value error, ")) from None

    def as_given(self) -> Self:
        """`bound`, for the settings that a user gave. Their variants may leave some code out."""
        bound = self.bound()
        if self.own:
            kinds = {as_typed(part.name): part.kind for part in self.parts()}
            refuse_untaken(self.own, self.model_dump(exclude={"own"}), kinds)
        return bound

    def changed(self, changes: Mapping[str, Any], where: str = "") -> Self:
        """A shared setting then changes in every section."""
        return self.checked(merge(self.model_dump(), self._spread(changes)), where).bound()


_FIELDS: dict[str, Any] = {
    experiment.section: (experiment.model, Field(default_factory=experiment.model))
    for experiment in EXPERIMENTS
}
ExperimentSections = create_model("ExperimentSections", __base__=Sections, **_FIELDS)
