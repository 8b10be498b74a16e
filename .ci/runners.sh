# Sourced by .ci/run: installs Surefire, TestNG and Gradle, whose reports tests/runners reads.

# FOLDER POM: fills a Maven repository by running the suite once in each form, so that the tests can run offline.
install_java_runners() {
  install_jars "$1/jars" "$2"
  cp -r "$(dirname "$2")" "$1/project"
  local profile
  for profile in -P-testng -Ptestng; do
    # With no server's address, each test fails before it sends a request.
    env -u APPIUM_URL mvn --batch-mode --quiet --file "$1/project/pom.xml" -Dmaven.repo.local="$1/repository" \
      "$profile" test >"$1/log" || { cat "$1/log" && return 1; }
  done
}

install_pinned runners-java tests/runners/java/pom.xml install_java_runners
install_from_conda gradle =9.3.1
