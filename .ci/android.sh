# The real Android server of tests/android. The tests convert its APK on first use, and Maven fetches its libraries.
install_debian_packages enjarify javac:default-jdk-headless mvn:maven
