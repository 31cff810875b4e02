name: Build

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          # The check of installing clones this repository.
          fetch-depth: 0
      - uses: actions/setup-node@v7
        with:
          node-version: 26
          cache: npm
      - run: npm run build
      # The tests use Electron whenever its binary and a display are there.
      - name: Download Electron
        run: node node_modules/electron/install.js
      - name: Allow Electron's sandbox
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: xvfb-run --auto-servernum --server-args='-screen 0 2560x1440x24' npm test
      - run: xvfb-run --auto-servernum npm run check-install
      - uses: actions/upload-artifact@v7
        if: failure()
        with:
          name: test-results
          path: test-results

  package:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, ubuntu-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 26
          cache: npm
      - run: npm run package -- -c.extraMetadata.homepage="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
        env:
          # The signature is ad hoc, so a pull request can reach no secret through it.
          CSC_FOR_PULL_REQUEST: true
      - name: Install the deb, and open a map with it
        if: runner.os == 'Linux'
        env:
          BRUSHFIRE_HOME: ${{ runner.temp }}/home
        run: |
          sudo apt-get update
          sudo apt-get install --yes ./release/*.deb
          xvfb-run --auto-servernum timeout --signal KILL 30 brushfire assets/samples/dm_monastery.map || true
          grep dm_monastery.map "$BRUSHFIRE_HOME/recent.json"
      - uses: actions/upload-artifact@v7
        with:
          name: brushfire-${{ runner.os }}
          if-no-files-found: error
          path: |
            release/*.exe
            release/*.dmg
            release/*.AppImage
            release/*.deb
