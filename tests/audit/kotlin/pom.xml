<!-- The Kotlin compiler, which reads back the literals that a patch writes. .ci/kotlin.sh copies its jars. -->
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>mcp-appium.tests</groupId>
  <artifactId>kotlin</artifactId>
  <version>0</version>
  <dependencies>
    <dependency>
      <groupId>org.jetbrains.kotlin</groupId>
      <artifactId>kotlin-compiler-embeddable</artifactId>
      <version>2.0.21</version>
    </dependency>
  </dependencies>
</project>
