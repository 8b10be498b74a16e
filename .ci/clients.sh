# Sourced by .ci/run: installs the real Python client, Robot Framework and Java client, for tests/clients.

install_python_packages() {
  python3 -m venv "$1"
  "$1/bin/pip" install --quiet --disable-pip-version-check --no-deps --requirement "$2"
}

python3 -c 'import ensurepip' 2>/dev/null || install_debian_packages python3-venv
install_pinned python-clients tests/clients/python/requirements.txt install_python_packages
install_pinned java-client tests/clients/java/pom.xml install_jars
