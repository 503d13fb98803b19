#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail
cd "${AUTOGRADER_DIR:-/autograder}/source"

find_python() {
  for name in python3 python3.13 python3.12 python3.11; do
    if "$name" -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      echo "$name"
      return
    fi
  done
}

if [ -z "$(find_python)" ]; then
  export DEBIAN_FRONTEND=noninteractive
  apt-get update
  apt-get install -y python3-venv libseccomp2
  # Ubuntu 22.04's own Python is 3.10.
  [ -n "$(find_python)" ] || apt-get install -y python3.11 python3.11-venv
fi

"$(find_python)" -m venv venv
venv/bin/python -m pip install --quiet -r requirements.txt
