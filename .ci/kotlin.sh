# Sourced by .ci/run: installs the Kotlin compiler, for tests/audit/literals_test.ts.
install_pinned kotlin tests/audit/kotlin/pom.xml install_jars
