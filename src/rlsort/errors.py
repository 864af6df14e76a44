"""The one error that users are shown without a traceback."""


class InputError(ValueError):
    """A list, setting or file that rlsort cannot use. The message names the cause."""
