<?xml version="1.0" encoding="UTF-8"?>
<web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
  <display-name>Sentin8 Cron</display-name>

  <context-param>
    <param-name>jakarta.faces.FACELETS_LIBRARIES</param-name>
    <param-value>/WEB-INF/tags/sentin8.taglib.xml</param-value>
  </context-param>
  <context-param>
    <param-name>jakarta.faces.FACELETS_SKIP_COMMENTS</param-name>
    <param-value>true</param-value>
  </context-param>
  <context-param>
    <!-- How many of a session's pages can still post. -->
    <param-name>com.sun.faces.numberOfLogicalViews</param-name>
    <param-value>100</param-value>
  </context-param>
  <context-param>
    <param-name>primefaces.THEME</param-name>
    <param-value>none</param-value>
  </context-param>
  <context-param>
    <param-name>primefaces.CSP</param-name>
    <param-value>true</param-value>
  </context-param>
  <context-param>
    <!-- PrimeFaces adds each page's nonce to the last directive. Its widgets and the charts set style attributes. -->
    <param-name>primefaces.CSP_POLICY</param-name>
    <param-value>default-src 'self'; style-src 'self' 'unsafe-inline'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; script-src 'self'</param-value>
  </context-param>

  <servlet>
    <servlet-name>Faces</servlet-name>
    <servlet-class>jakarta.faces.webapp.FacesServlet</servlet-class>
  </servlet>
  <servlet-mapping>
    <servlet-name>Faces</servlet-name>
    <url-pattern>*.xhtml</url-pattern>
    <url-pattern>/sign-in</url-pattern>
    <url-pattern>/overview</url-pattern>
    <url-pattern>/schedules</url-pattern>
    <url-pattern>/schedule</url-pattern>
    <url-pattern>/edit</url-pattern>
    <url-pattern>/jobs</url-pattern>
    <url-pattern>/job</url-pattern>
    <url-pattern>/dead-letters</url-pattern>
    <url-pattern>/targets</url-pattern>
    <url-pattern>/target</url-pattern>
    <url-pattern>/queues</url-pattern>
    <url-pattern>/audit</url-pattern>
    <url-pattern>/forecast</url-pattern>
    <url-pattern>/apply</url-pattern>
    <url-pattern>/bulk</url-pattern>
    <url-pattern>/tasks</url-pattern>
  </servlet-mapping>

  <session-config>
    <!-- Minutes without a request. A session also ends when its token does. -->
    <session-timeout>480</session-timeout>
    <cookie-config>
      <name>sentin8_cron_session</name>
      <http-only>true</http-only>
    </cookie-config>
    <tracking-mode>COOKIE</tracking-mode>
  </session-config>

  <error-page>
    <location>/error</location>
  </error-page>
  <!-- The WAR's libraries add nothing to the web application, so the server need not search them. -->
  <absolute-ordering/>
</web-app>
