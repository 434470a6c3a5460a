name: Package

on:
  push:
    tags: ["v*"]
  pull_request:
    paths: [".github/workflows/package.yml", "packaging/**", "kit/web/**", "dev"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  package:
    name: ${{ matrix.system }}
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          # An old Ubuntu, because the program needs a C library as new as the one it was built with.
          - { system: linux, runner: ubuntu-latest, container: "ubuntu:22.04", glibc: "2.35" }
          - { system: windows, runner: windows-latest, container: "" }
          - { system: macos, runner: macos-latest, container: "" }
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      # The container has no rustup, and there `./dev` installs it.
      - name: Install Rust
        if: matrix.container == ''
        run: |
          rustup toolchain install stable --profile minimal --no-self-update
          rustup default stable

      - name: Build and package
        run: ./dev package
        env:
          KEEPSAKE_OLDEST_GLIBC: ${{ matrix.glibc }}

      - name: Run the unpacked program
        run: |
          unpacked=$(mktemp -d)
          if [ "$RUNNER_OS" = Windows ]; then
            unzip -q dist/*.zip -d "$unpacked"
          else
            tar -xzf dist/*.tar.gz -C "$unpacked"
          fi
          # The program must not lean on the checkout that it was built in.
          mv data data.away
          cd "$(mktemp -d)"
          "$(echo "$unpacked"/keepsake-*)/keepsake" --version
          "$(echo "$unpacked"/keepsake-*)/keepsake" simulate gauntlet

      - uses: actions/upload-artifact@v4
        with:
          name: keepsake-${{ matrix.system }}
          path: dist/keepsake-*
          if-no-files-found: error
          compression-level: 0

  web:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - name: Install Rust
        run: |
          rustup toolchain install stable --profile minimal --no-self-update
          rustup default stable

      - name: Build the web folder
        run: ./dev web --build

      # It downloads as a zip file with index.html at its top, which is what itch.io takes.
      - uses: actions/upload-artifact@v4
        with:
          name: keepsake-web
          path: dist/web
          if-no-files-found: error
