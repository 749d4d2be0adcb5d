<?xml version="1.0" encoding="UTF-8"?>
<persistence xmlns="https://jakarta.ee/xml/ns/persistence" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
             xsi:schemaLocation="https://jakarta.ee/xml/ns/persistence https://jakarta.ee/xml/ns/persistence/persistence_3_0.xsd" version="3.0">
  <!-- The service starts this unit itself, on its own pools. Under the usual file name a server would start it too. -->
  <persistence-unit name="cron" transaction-type="RESOURCE_LOCAL">
    <provider>org.eclipse.persistence.jpa.PersistenceProvider</provider>
    <class>io.sentin8.cron.target.Target</class>
    <class>io.sentin8.cron.job.DeadLetter</class>
    <class>io.sentin8.cron.lifecycle.ScheduleEntity</class>
    <class>io.sentin8.cron.db.IdColumn</class>
    <class>io.sentin8.cron.db.InstantColumn</class>
    <exclude-unlisted-classes>true</exclude-unlisted-classes>
    <!-- A shared cache would hand one environment's rows to another. -->
    <shared-cache-mode>NONE</shared-cache-mode>
    <validation-mode>NONE</validation-mode>
    <properties>
      <property name="eclipselink.target-database" value="PostgreSQL"/>
      <property name="eclipselink.target-server" value="None"/>
      <property name="eclipselink.weaving" value="false"/>
      <property name="eclipselink.jdbc.batch-writing" value="JDBC"/>
      <property name="eclipselink.jdbc.batch-writing.size" value="1000"/>
      <property name="eclipselink.logging.level" value="OFF"/>
      <property name="eclipselink.logging.parameters" value="false"/>
    </properties>
  </persistence-unit>
</persistence>
