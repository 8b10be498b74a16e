# Sourced by .ci/run: installs the MCP registry's schema, for tests/release.

install_registry_schema() {
  python3 -m venv "$scratch/pip"
  "$scratch/pip/bin/pip" install --quiet --disable-pip-version-check --no-deps --target "$1" --requirement "$2"
}

python3 -c 'import ensurepip' 2>/dev/null || install_debian_packages python3-venv
install_pinned registry-schema tests/release/requirements.txt install_registry_schema
