name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    # Debian, because Ubuntu's chromium package needs snap, which a container lacks.
    container: swift:6.3-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - name: Trust the checkout, which another user owns
        run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - name: Install what setup-micromamba needs
        run: .ci/install-packages bzip2 curl
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run

  # The default Xcode of the macos-26 image is 26.4 or later, which has Swift 6.3.
  macos:
    runs-on: macos-26
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: Tests/run.sh
      - run: samples/demo.sh

  simulator:
    runs-on: macos-26
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: .ci/check-simulator
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: simulator-recordings
          path: .navviz/simulator
          include-hidden-files: true
