name: Appium
description: Installs Deno, and starts Appium with one driver at $APPIUM_URL, which is on loopback.

inputs:
  driver:
    description: The driver's name and version, such as uiautomator2@8.7.0.
    required: true

runs:
  using: composite
  steps:
    - uses: denoland/setup-deno@v2
      with:
        deno-version-file: .dvmrc
    - uses: actions/setup-node@v6
      with:
        node-version: 22
    - shell: bash
      env:
        DRIVER: ${{ inputs.driver }}
      run: |
        npm install --global appium@3.9.0
        appium driver install "$DRIVER"
        appium --address 127.0.0.1 --port "${APPIUM_URL##*:}" '--allow-insecure=*:session_discovery' \
          >"$RUNNER_TEMP/appium.log" 2>&1 &
        curl --silent --show-error --fail --retry 60 --retry-delay 1 --retry-connrefused "$APPIUM_URL/status"
