"""The process apart, in which users' code answers the examiner."""

import hashlib
import json
import os
import signal
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import numpy as np

from rlsort.code_names import module_of
from rlsort.errors import InputError
from rlsort.files import pin_working_folder, working_folder
from rlsort.fingerprint import closure, named_files, portable
from rlsort.learning.answers import answer
from rlsort.own_code import Question, blaming, module_files
from rlsort.pipeline.examiner import UNSEEDED, Reply, Stamps, stamp
from rlsort.pipeline.waiting import flush_open_files

LARGEST_REPEATED = 8  # Above it, a table of every list takes too long to ask twice.


def _checksum(table: Any) -> str:
    summed = hashlib.sha256()

    def add(part: Any) -> None:
        if isinstance(part, np.ndarray):
            summed.update(repr(part.shape).encode())
            summed.update(np.ascontiguousarray(part).data)
        else:
            for item in part:
                add(item)

    add(table)
    return summed.hexdigest()[:16]


def _reply(question: Question, wants_table: bool) -> Reply:
    table = answer(question)
    if question.kind == "signature":
        return Reply(json.dumps(table), table)
    checksum = _checksum(table)
    repeats = question.kind in ("reward", "agent") or question.about["n"] <= LARGEST_REPEATED
    if repeats and _checksum(answer(question)) != checksum:
        if question.kind != "agent":
            raise InputError(
                f"the {question.kind} {question.name} gave two different tables at "
                f"n = {question.about['n']}. If it draws random numbers, seed them in the function."
            )
        checksum = f"{UNSEEDED} {os.urandom(8).hex()}"
    if not wants_table:
        return Reply(checksum)
    return Reply(checksum, table.tolist() if question.kind == "reward" else table)


def _named(question: Question, module: str) -> Stamps:
    with blaming(question.about.get("kind", question.kind), question.name):
        files = (file for path in closure(module_files(module)) for file in named_files(path))
        return {name: stamp(name) for name in map(portable, files)}


def serve(descriptor: int) -> None:
    """Answer until the examiner hangs up."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.set_inheritable(descriptor, False)
    pin_working_folder()
    line = Connection(descriptor)
    folders: dict[str, Path] = {}  # Where each module has left the process. It disturbs no other.
    with suppress(EOFError, ConnectionError):
        while True:
            question, wants_table = line.recv()
            module, named = module_of(question.name), {}
            try:
                named = {} if module in folders else _named(question, module)
                os.chdir(folders.get(module, working_folder()))
                reply = _reply(question, wants_table)
            except InputError as error:
                reply = Reply(error=str(error))
            folders[module] = Path.cwd()
            line.send(reply._replace(named=named))
    flush_open_files()
