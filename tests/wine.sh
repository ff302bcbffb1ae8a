#!/usr/bin/env bash
# Runs tests/on_this_system.py with Windows' own Python and JDK, under Wine. It needs apt and micromamba, and keeps
# what it downloads in the folder that it is given: tests/wine.sh /tmp/wine
set -euo pipefail
home=$(mkdir -p "${1:?Name a folder for Wine, Python and the JDK}" && cd "$1" && pwd)
cd "$(dirname "$0")/.."
command -v micromamba >/dev/null || { echo "Install micromamba first: https://mamba.readthedocs.io" >&2; exit 2; }
if ! command -v wine >/dev/null; then
  sudo=$([ "$(id -u)" = 0 ] || echo sudo)
  $sudo apt-get update -qq
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends wine wine64 >/dev/null
fi
[ -f "$home/conda/python.exe" ] || micromamba create -y -q -p "$home/conda" --platform win-64 -c conda-forge python=3.12 openjdk=21
rm -rf "$home/dist" "$home/packages"
./run grader wheel --out "$home/dist"
# Later releases of pydantic call a function that Wine 8 lacks. pip would leave out colorama, since this is Linux.
./run pip install --quiet --disable-pip-version-check --no-warn-conflicts --target "$home/packages" --platform win_amd64 \
  --python-version 3.12 --only-binary :all: "$home"/dist/*.whl pydantic==2.7.0 colorama
export WINEPREFIX=$home/prefix WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
export WINEPATH="Z:$home/conda/Library/lib/jvm/bin;Z:$home/conda;Z:$home/conda/Library/bin" PYTHONPATH="Z:$home/packages"
unset JAVA_HOME
wine winecfg -v win10
script=$PWD/tests/on_this_system.py
cd "$home"  # so that it is the wheel that runs, and not the checkout
wine conda/python.exe "Z:$script" </dev/null 2>&1 | cat
