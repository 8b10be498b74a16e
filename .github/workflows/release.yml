name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  ci:
    uses: ./.github/workflows/ci.yml

  compile:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: denoland/setup-deno@v2
        with:
          deno-version-file: .dvmrc
      - name: The tag is the version in deno.json
        run: test "$GITHUB_REF_NAME" = "v$(deno run main.ts --version)"
      - run: deno task compile --all
      - uses: ./.github/actions/pack
      - uses: actions/upload-artifact@v7
        with:
          name: dist
          path: |
            dist/
            !dist/bundle/
          if-no-files-found: error

  smoke:
    needs: compile
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: linux-x64, os: ubuntu-24.04 }
          - { target: linux-arm64, os: ubuntu-24.04-arm }
          - { target: macos-x64, os: macos-15-intel }
          - { target: macos-arm64, os: macos-15 }
          - { target: windows-x64, os: windows-2025 }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - uses: denoland/setup-deno@v2
        with:
          deno-version-file: .dvmrc
      - uses: actions/download-artifact@v8
        with:
          name: dist
          path: dist
      - name: The very files that will be attached pass on their own system
        env:
          TARGET: ${{ matrix.target }}
          SUFFIX: ${{ runner.os == 'Windows' && '.exe' || '' }}
        run: |
          chmod +x "dist/mcp-appium-$TARGET$SUFFIX"
          deno run -A tests/release/smoke.ts "dist/mcp-appium-$TARGET$SUFFIX"
          deno run -A tests/release/host.ts "dist/mcp-appium-$TARGET.mcpb"

  attach:
    needs: [ci, smoke]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: dist
      - run: sha256sum --check SHA256SUMS
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          NOTES: >-
            This software is based in part on the work of the Independent JPEG Group.
            NOTICES.txt holds the licences of the embedded packages.
        run: gh release create "$GITHUB_REF_NAME" ./* --verify-tag --generate-notes --notes "$NOTES"

  # This job runs last, because a version on JSR can never be replaced.
  publish:
    needs: attach
    runs-on: ubuntu-latest
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v6
      - uses: denoland/setup-deno@v2
        with:
          deno-version-file: .dvmrc
      - run: deno publish
