name: CI
on:
  push:
  pull_request:
  schedule:
    - cron: "17 6 * * 1"
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "17"
      - name: Let bubblewrap run, so that both sandboxes are tested
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Try the newest releases
        if: github.event_name == 'schedule'
        run: pipx run uv pip compile pyproject.toml --upgrade --extra dev --output-file requirements.lock
      - run: .ci/run
  students:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "21"
      - name: Try the newest releases
        if: github.event_name == 'schedule'
        run: pipx run uv pip compile pyproject.toml --upgrade --extra dev --output-file requirements.lock
      - run: python -m pip install --constraint requirements.lock .
      - run: python tests/on_this_system.py
