"""The one error that users are shown without a traceback."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

REMAKE = "If it is a cached result, run the workflow again to remake it."


class InputError(ValueError):
    """A list, setting or file that rlsort cannot use. The message names the cause."""


@contextmanager
def plain_errors() -> Iterator[None]:
    """End with the message of an InputError, and no traceback."""
    try:
        yield
    except InputError as error:
        sys.exit(str(error))
