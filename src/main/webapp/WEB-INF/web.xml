<?xml version="1.0" encoding="UTF-8"?>
<web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
  <display-name>Sentin8 Cron</display-name>
  <error-page>
    <location>/error</location>
  </error-page>
  <!-- The WAR's libraries add nothing to the web application, so the server need not search them. -->
  <absolute-ordering/>
</web-app>
