"""Whether what a job used is still the same: code, data files, and what users' code gives."""

import json
from functools import cache

from rlsort.errors import InputError
from rlsort.fingerprint import fingerprint, locate
from rlsort.own_code import Question
from rlsort.pipeline.examiner import UNSEEDED, Examiner
from rlsort.pipeline.order import Receipt


class Sources:
    """Each is looked at once."""

    def __init__(self, examiner: Examiner) -> None:
        self._examiner = examiner
        self._now = cache(lambda name: fingerprint(locate(name)))

    def edits(self, receipt: Receipt) -> list[str]:
        """A file that an agent only names is no input, if it is known to write it."""
        guessed = {k: v for k, v in receipt.guessed.items() if k not in self._examiner.outputs}
        used = receipt.order.code | receipt.read | guessed
        edited = (name for name, then in used.items() if self._now(name) != then)
        return [f"{name.removeprefix('./')} was edited" for name in edited]

    def other_answers(self, receipt: Receipt) -> list[Question]:
        """The questions to which users' code now gives another answer. This runs that code."""
        return [
            question
            for text, then in receipt.answers.items()
            if self._answer(question := Question(*json.loads(text))) != then
        ]

    def _answer(self, question: Question) -> str:
        try:
            return self._examiner.checksum(question)
        except InputError:  # If a job still needs it, that job will say what is wrong.
            return ""

    def is_unseeded(self, question: Question) -> bool:
        return self._answer(question).startswith(UNSEEDED)

    def _why(self, question: Question) -> str:
        if self.is_unseeded(question):
            return f"{question.name} reruns every time, since its generator does not fix its trial"
        shown = (
            "does otherwise in a short trial" if question.kind == "agent" else "gives other values"
        )
        return f"the {question.kind} {question.name} {shown}"

    def changes(self, receipt: Receipt) -> list[str]:
        return self.edits(receipt) or list(
            dict.fromkeys(map(self._why, self.other_answers(receipt)))
        )
