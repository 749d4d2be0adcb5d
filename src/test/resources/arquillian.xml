<?xml version="1.0" encoding="UTF-8"?>
<arquillian xmlns="http://jboss.org/schema/arquillian">
  <container qualifier="payara-micro" default="true" mode="${payara.mode:suite}">
    <configuration>
      <property name="microJar">target/dependency/payara-micro.jar</property>
      <property name="clusterEnabled">false</property>
      <property name="randomHttpPort">false</property>
      <property name="autoBindHttp">false</property>
      <property name="startupTimeoutInSeconds">150</property>
      <property name="cmdOptions">@server-config/payara-micro/jvm.options @target/node.options</property>
      <property name="extraMicroOptions">--noHazelcast --disablePhoneHome --port ${node.port} --contextRoot / --preBootCommandFile server-config/payara-micro/pre-boot-commands.txt</property>
    </configuration>
  </container>
</arquillian>
