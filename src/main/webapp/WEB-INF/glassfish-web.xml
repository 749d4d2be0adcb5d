<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE glassfish-web-app PUBLIC "-//GlassFish.org//DTD GlassFish Application Server 3.1 Servlet 3.0//EN"
    "http://glassfish.org/dtds/glassfish-web-app_3_0-1.dtd">
<glassfish-web-app>
  <!-- Payara does not read cookie attributes from web.xml. -->
  <session-config>
    <cookie-properties>
      <property name="cookieSameSite" value="Lax"/>
    </cookie-properties>
  </session-config>
  <!-- The WAR's own libraries win over the server's older copies. -->
  <class-loader delegate="false"/>
</glassfish-web-app>
