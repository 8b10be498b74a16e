name: Pack
description: Packs the executables in dist/ as MCP bundles, and writes and checks server.json

runs:
  using: composite
  steps:
    - shell: bash
      run: deno task pack "$GITHUB_REPOSITORY"
    - shell: bash
      if: runner.os == 'Linux'
      run: |
        python3 -m pip install --no-deps --target "$RUNNER_TEMP/schema" --requirement tests/release/requirements.txt
        deno run -A tests/release/registry_schema.ts "$RUNNER_TEMP/schema" dist/server.json
