# Sourced by .ci/run: installs the tools that build the real Android server of tests/android. On first use, the tests
# convert the server's APK with enjarify, and fetch its libraries with Maven.
install_debian_packages enjarify javac:default-jdk-headless mvn:maven
