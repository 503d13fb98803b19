#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail
cd "${AUTOGRADER_DIR:-/autograder}/source"

# The newest that the kit supports, so that no student's Python is newer than the grader's.
newest=3.15

export DEBIAN_FRONTEND=noninteractive
if ! python3 -m pip --version >/dev/null 2>&1 || ! /sbin/ldconfig -p | grep libseccomp >/dev/null; then
  apt-get update
  apt-get install -y python3-pip libseccomp2
fi

# Ubuntu has no package of that Python. uv finds one that is installed, or else fetches it.
python3 -m pip install --quiet --upgrade --target tools uv
export UV_PYTHON_INSTALL_DIR="$PWD/python" UV_NO_PROJECT=1
rm -rf venv
if ! tools/bin/uv venv --quiet --python "$newest" venv; then
  echo "Python $newest could not be installed, so an older one will grade." >&2
  # The default image, Ubuntu 22.04, has 3.10, and its own package of 3.11 is a release candidate.
  if ! tools/bin/uv python find ">=3.11" >/dev/null 2>&1; then
    apt-get update
    apt-get install -y software-properties-common
    add-apt-repository -y ppa:deadsnakes/ppa
    apt-get install -y python3.13
  fi
  tools/bin/uv venv --quiet --python ">=3.11" venv
fi
# Students' code may not write outside its folder, so Python could not compile these later.
tools/bin/uv pip install --quiet --compile-bytecode --python venv/bin/python -r requirements.txt
venv/bin/python -m compileall -q kit
venv/bin/python --version
