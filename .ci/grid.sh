# Sourced by .ci/run: installs the real Selenium Grid, for tests/grid.

install_pinned grid tests/grid/pom.xml install_jars
