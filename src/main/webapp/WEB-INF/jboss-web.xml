<?xml version="1.0" encoding="UTF-8"?>
<jboss-web>
  <context-root>/</context-root>
</jboss-web>
