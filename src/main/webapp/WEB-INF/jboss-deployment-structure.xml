<?xml version="1.0" encoding="UTF-8"?>
<jboss-deployment-structure>
  <deployment>
    <!-- The service starts its persistence unit itself, with the EclipseLink that configure.cli installs. -->
    <exclude-subsystems>
      <subsystem name="jpa"/>
    </exclude-subsystems>
    <dependencies>
      <module name="jakarta.persistence.api"/>
      <module name="jdk.net"/>
      <module name="jdk.management"/>
      <module name="io.sentin8.eclipselink" services="import"/>
    </dependencies>
  </deployment>
</jboss-deployment-structure>
