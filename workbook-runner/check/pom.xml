<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>workbook</groupId>
    <artifactId>workbook-runner</artifactId>
    <version>1.0.0</version>
  </parent>
  <artifactId>workbook-check</artifactId>
  <name>Iceberg Workbook checkers' API</name>

  <properties>
    <public.package>check</public.package>
  </properties>

  <dependencies>
    <!-- Provided, since its jars are already in lib/worker. -->
    <dependency>
      <groupId>workbook</groupId>
      <artifactId>workbook-kit</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>compile</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>only-check</id>
      <activation>
        <property>
          <name>only</name>
          <value>check</value>
        </property>
      </activation>
      <properties>
        <skipTests>false</skipTests>
      </properties>
    </profile>
  </profiles>
</project>
