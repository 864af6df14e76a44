#!/bin/sh
# Make .venv, with rlsort and the locked versions of all that it and its tests need.
set -eu
cd "$(dirname "$0")/.."
if [ ! -x .venv/bin/uv ]; then
    python3 -m venv --without-pip .venv
    python3 -m pip --python .venv/bin/python install --quiet --constraint envs/requirements.lock uv
fi
.venv/bin/uv pip install --quiet --python .venv/bin/python -r envs/requirements.lock -e .
