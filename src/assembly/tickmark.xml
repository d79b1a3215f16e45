<?xml version="1.0" encoding="UTF-8"?>
<!--
  tickmark.jar. As an agent it lands on the application's class path, so only the launcher sits where
  a class loader would look. The rest is under TICKMARK-INF, for the launcher's private loader.
-->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0"
          xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>tickmark</id>
  <formats>
    <format>jar</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>

  <fileSets>
    <fileSet>
      <directory>${project.build.outputDirectory}</directory>
      <outputDirectory/>
      <includes>
        <include>dev/tickmark/launcher/*</include>
      </includes>
    </fileSet>
    <fileSet>
      <directory>${project.build.outputDirectory}</directory>
      <outputDirectory>TICKMARK-INF</outputDirectory>
      <excludes>
        <exclude>dev/tickmark/launcher/**</exclude>
        <exclude>dev/tickmark/micrometer/**</exclude>
        <exclude>module-info.class</exclude>
      </excludes>
    </fileSet>
    <!-- For the libraries whose jars carry no licence. -->
    <fileSet>
      <directory>src/assembly/licenses</directory>
      <outputDirectory>TICKMARK-INF/licenses</outputDirectory>
    </fileSet>
  </fileSets>

  <dependencySets>
    <dependencySet>
      <useProjectArtifact>false</useProjectArtifact>
      <outputDirectory>TICKMARK-INF</outputDirectory>
      <unpack>true</unpack>
      <unpackOptions>
        <excludes>
          <exclude>module-info.class</exclude>
          <exclude>%regex[META-INF/(?!services/).+]</exclude>
        </excludes>
      </unpackOptions>
    </dependencySet>
    <!-- Licences and notices share file names, so each library gets a folder. -->
    <dependencySet>
      <useProjectArtifact>false</useProjectArtifact>
      <outputDirectory>TICKMARK-INF/licenses/${artifact.artifactId}</outputDirectory>
      <unpack>true</unpack>
      <unpackOptions>
        <includes>
          <include>META-INF/*LICENSE*</include>
          <include>META-INF/resources/webjars/*/*/LICENSE</include>
          <include>META-INF/*NOTICE*</include>
          <include>META-INF/AL2.0</include>
          <include>META-INF/LGPL2.1</include>
        </includes>
      </unpackOptions>
    </dependencySet>
  </dependencySets>
</assembly>
