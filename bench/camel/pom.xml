<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>arriero</groupId>
  <artifactId>bench</artifactId>
  <version>1</version>
  <description>Apache Camel as a contender in the benchmark.</description>

  <properties>
    <earlier>4.17.0</earlier>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.apache.camel</groupId>
        <artifactId>camel-bom</artifactId>
        <version>4.22.3</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency><groupId>org.apache.camel</groupId><artifactId>camel-core</artifactId></dependency>
    <dependency><groupId>org.apache.camel</groupId><artifactId>camel-main</artifactId></dependency>
    <dependency><groupId>org.apache.camel</groupId><artifactId>camel-yaml-dsl</artifactId></dependency>
    <dependency><groupId>org.apache.camel</groupId><artifactId>camel-csv</artifactId></dependency>
    <dependency><groupId>org.apache.camel</groupId><artifactId>camel-ftp</artifactId></dependency>
    <dependency><groupId>org.apache.camel</groupId><artifactId>camel-http</artifactId></dependency>
    <dependency><groupId>org.apache.camel</groupId><artifactId>camel-kafka</artifactId></dependency>
    <dependency><groupId>org.apache.camel</groupId><artifactId>camel-platform-http-vertx</artifactId></dependency>
    <dependency><groupId>org.apache.camel</groupId><artifactId>camel-spring</artifactId></dependency>
    <dependency><groupId>org.apache.camel</groupId><artifactId>camel-sql</artifactId></dependency>

    <!-- These modules are taken at an earlier release, and run on the core above. -->
    <dependency><groupId>org.apache.camel</groupId><artifactId>camel-json-validator</artifactId><version>${earlier}</version></dependency>
    <dependency><groupId>org.apache.camel</groupId><artifactId>camel-jsonpath</artifactId><version>${earlier}</version></dependency>

    <dependency><groupId>com.fasterxml.jackson.core</groupId><artifactId>jackson-annotations</artifactId><version>2.22</version></dependency>
    <dependency><groupId>org.postgresql</groupId><artifactId>postgresql</artifactId><version>42.7.15</version></dependency>
    <dependency><groupId>com.zaxxer</groupId><artifactId>HikariCP</artifactId><version>7.1.0</version></dependency>
    <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-jdk14</artifactId><version>2.0.20</version></dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.16.0</version></plugin>
      <plugin><artifactId>maven-dependency-plugin</artifactId><version>3.11.0</version></plugin>
    </plugins>
  </build>
</project>
