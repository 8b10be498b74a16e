name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: denoland/setup-deno@v2
        with:
          deno-version-file: .dvmrc
      - run: deno task check
      - run: deno publish --dry-run

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: denoland/setup-deno@v2
        with:
          deno-version-file: .dvmrc
      # A test is skipped here if it needs the corpus, which is outside the repository, or a tool that .ci/run installs.
      - run: deno task test
        # On macOS and Windows, a release depends on the checks of its own files, which follow.
        continue-on-error: ${{ github.ref_type == 'tag' && runner.os != 'Linux' }}
      - run: deno task compile
      - run: deno run -A tests/release/smoke.ts dist/mcp-appium-*
      - uses: ./.github/actions/pack
      - run: deno run -A tests/release/host.ts dist/*.mcpb
