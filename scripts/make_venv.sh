#!/bin/sh
# Makes the virtual environment with the first Python that is new enough.
set -eu
for python in ${PYTHON:-python3 python3.14 python3.13 python3.12 python3.11}; do
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || continue
    "$python" -m venv "$1" >/dev/null 2>&1 && exit 0
    rm -rf "$1"
    # Debian ships Python without the part that puts pip in an environment.
    if command -v apt-get >/dev/null; then
        sudo=$([ "$(id -u)" = 0 ] || echo "sudo -n")
        $sudo apt-get update -qq && $sudo apt-get install -y -qq python3-venv && "$python" -m venv "$1" && exit 0
    fi
    echo "Python cannot make a virtual environment. On Debian: sudo apt-get install python3-venv" >&2
    exit 1
done
echo "Vexil needs Python 3.11 or later. Debian: sudo apt-get install python3 python3-venv. macOS: brew install python" >&2
exit 1
