#!/bin/sh
# Make .venv, with rlsort and the locked versions of all that it and its tests need.
set -eu
cd "$(dirname "$0")/.."
fail() { echo "rlsort: $1" >&2; exit 1; }
recent() { "$1" -c 'import sys; sys.exit(sys.version_info < (3, 15))' 2>/dev/null; }

# A .venv holds its own path and its Python's, so one that was made elsewhere is made anew.
if [ "$(cat .venv/made-in 2>/dev/null)" != "$(pwd -P)" ] || ! recent .venv/bin/python; then
    recent python3 ||
        fail "python3 must be 3.15 or later. Put such a one first on the PATH, and run this again."
    # Not an active environment's, which may lack pip or be the one that is cleared here.
    python=$(python3 -c 'import sys; print(sys._base_executable)')
    uv="install --quiet --constraint envs/requirements.lock uv"
    if "$python" -m venv --clear .venv >/dev/null 2>&1; then
        .venv/bin/python -m pip --disable-pip-version-check $uv
    else # Debian's Python has ensurepip only with python3-venv.
        "$python" -m venv --clear --without-pip .venv
        "$python" -m pip --python .venv/bin/python $uv ||
            fail "this Python has neither ensurepip nor pip 22.3. Install python3-venv, and run this again."
    fi
    pwd -P >.venv/made-in
fi
# Building these from source would take an hour, and fail in the end.
if ! .venv/bin/uv pip install --quiet --python .venv/bin/python -r envs/requirements.lock -e . \
    --only-binary llvmlite,numba,numpy,pandas,pyarrow,scipy; then
    echo "rlsort: Snakemake's immutables has no wheel, and needs a C compiler and Python's headers." >&2
    fail "the locked versions did not install. README.md names the platforms that they serve. On another, try: .venv/bin/uv pip install --python .venv/bin/python -e ."
fi
