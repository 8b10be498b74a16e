# Sourced by .ci/run: the Kotlin compiler, for tests/suite/literals_test.ts.
install_pinned kotlin tests/suite/kotlin/pom.xml install_jars
