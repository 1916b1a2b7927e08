# On a tag such as v1.2.3, builds everything that is shipped, and attaches it to the draft of a release.
# Each step is a script in release/, which also runs by hand. Nothing is sent to a package registry.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
        script: [command, wheel]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup default stable && rustup update stable --no-self-update
      - run: release/${{ matrix.script }}
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.script }}-${{ matrix.system }}
          path: target/artifacts
          if-no-files-found: error

  portable:
    strategy:
      fail-fast: false
      matrix:
        script: [web, sources]
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - run: rustup default stable && rustup update stable --no-self-update && rustup target add wasm32-unknown-unknown
      - run: release/${{ matrix.script }}
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.script }}
          path: target/artifacts
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: [native, portable]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: |
          sums=$(sha256sum -- *)
          echo "$sums" >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "See CHANGELOG.md." -- *
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
