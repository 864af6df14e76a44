"""The one error that users are shown without a traceback."""

REMAKE = "If it is a cached result, run the workflow again to remake it."


class InputError(ValueError):
    """A list, setting or file that rlsort cannot use. The message names the cause."""
