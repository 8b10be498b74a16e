<!-- The real Selenium Grid. .ci/grid.sh copies its jars; nothing is built with Maven. -->
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>mcp-appium.tests</groupId>
  <artifactId>grid</artifactId>
  <version>0</version>
  <dependencies>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-grid</artifactId>
      <version>4.47.0</version>
      <!-- Selenium Manager downloads browsers and reports usage. Without its programs, it cannot run. -->
      <exclusions>
        <exclusion>
          <groupId>org.seleniumhq.selenium</groupId>
          <artifactId>selenium-manager</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
