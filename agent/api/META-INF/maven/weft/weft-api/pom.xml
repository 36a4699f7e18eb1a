<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>weft</groupId>
  <artifactId>weft-api</artifactId>
  <version>0.1.0</version>
  <description>Assertions on memory for tests, and the annotations of Weft's specs.</description>
</project>
