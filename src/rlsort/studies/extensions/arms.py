"""The arms of the race that the extensions compare, each a variant of the settings."""

from rlsort.studies.variants import Variant, name_for


class Arms:
    def __init__(self, default: Variant) -> None:
        self.by_name: dict[str, Variant] = {}
        self.comparisons: dict[str, list[dict[str, str]]] = {}
        for field, arms in default.config.extensions.comparisons().items():
            found = {}
            for changes in arms:
                arm = default.vary("", {"extensions": changes}, " in the race")
                name = name_for("race", default.config.extensions, arm.config.extensions)
                self.by_name[name] = Variant(name, arm.config, batch=arm.config.extensions.batch)
                found[name] = arm.config.extensions.entry(0, 0).arm()
            self.comparisons[field] = list(found.values())

    def files(self) -> list[str]:
        """Cycle types are tabulated for every list, so they stop at n = 8."""
        return [
            path
            for arm in self.by_name.values()
            for n, trials in arm.counts("races").items()
            if n <= 8 or arm.config.extensions.race.states == "lists"
            for path in arm.files("races", {n: trials})
        ]
