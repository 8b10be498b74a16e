# Checks every locator suggested for the Settings app against the real drivers, on an emulator and a simulator.
name: Devices

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  APPIUM_URL: http://127.0.0.1:4723

jobs:
  android:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    env:
      CAPABILITIES: >-
        {"platformName": "Android", "appium:automationName": "UiAutomator2", "appium:noReset": true,
        "appium:appPackage": "com.android.settings", "appium:appActivity": ".Settings", "appium:appWaitActivity": "*",
        "appium:uiautomator2ServerInstallTimeout": 120000, "appium:adbExecTimeout": 120000}
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/appium
        with:
          driver: uiautomator2@8.7.0
      - name: Let the emulator use KVM
        run: sudo chmod a+rw /dev/kvm
      - uses: reactivecircus/android-emulator-runner@v2
        with:
          api-level: 34
          arch: x86_64
          profile: pixel_6
          script: deno task test:device "$APPIUM_URL" "$CAPABILITIES"
      - if: failure()
        run: tail -n 300 "$RUNNER_TEMP/appium.log"

  ios:
    runs-on: macos-15
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/appium
        with:
          driver: xcuitest@12.13.1
      - name: Boot an iPhone that this Xcode can build for
        run: |
          runtime="com.apple.CoreSimulator.SimRuntime.iOS-$(xcrun --sdk iphonesimulator --show-sdk-version | tr . -)"
          udid=$(xcrun simctl list devices available --json |
            jq -er --arg runtime "$runtime" '.devices[$runtime] | map(select(.name | startswith("iPhone")))[0].udid')
          xcrun simctl bootstatus "$udid" -b
          echo "UDID=$udid" >>"$GITHUB_ENV"
      - run: |
          deno task test:device "$APPIUM_URL" "$(jq -nc --arg udid "$UDID" '{
            "platformName": "iOS", "appium:automationName": "XCUITest", "appium:udid": $udid,
            "appium:bundleId": "com.apple.Preferences", "appium:isHeadless": true, "appium:wdaLaunchTimeout": 900000
          }')"
      - if: failure()
        run: tail -n 300 "$RUNNER_TEMP/appium.log"
