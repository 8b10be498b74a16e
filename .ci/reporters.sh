# Sourced by .ci/run: installs WebdriverIO's test runner in versions 9 and 10, and the Node that version 10 needs.

# FOLDER LOCK_FILE
install_node_packages() {
  mkdir -p "$1"
  cp "$2" "${2%-lock.json}.json" "$1"
  npm ci --prefix "$1" --ignore-scripts --no-audit --no-fund --loglevel error
}

[[ -x $tools/nodejs/bin/node ]] ||
  micromamba create -q -y -p "$tools/nodejs" --override-channels -c conda-forge nodejs=24.16.0
install_pinned wdio-runner-9 tests/reporters/webdriverio9/package-lock.json install_node_packages
install_pinned wdio-runner-10 tests/reporters/webdriverio10/package-lock.json install_node_packages
