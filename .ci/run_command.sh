# Sourced by .ci/run: installs Maven's plug-ins and the Java client, so that tests/run_command can run Maven offline.

# FOLDER POM: the filter selects no test, but Maven still fetches all that a test needs.
install_maven_repository() {
  mkdir -p "$1"
  cp -r "$(dirname "$2")" "$1/project"
  mvn --batch-mode --quiet --file "$1/project/pom.xml" -Dmaven.repo.local="$1/repository" -Dgroups=none test
}

install_debian_packages mvn:maven
install_pinned maven-suite tests/run_command/suites/java/pom.xml install_maven_repository
