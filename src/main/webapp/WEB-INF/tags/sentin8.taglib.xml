<?xml version="1.0" encoding="UTF-8"?>
<facelet-taglib xmlns="https://jakarta.ee/xml/ns/jakartaee" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="https://jakarta.ee/xml/ns/jakartaee https://jakarta.ee/xml/ns/jakartaee/web-facelettaglibrary_4_0.xsd" version="4.0">
  <namespace>sentin8.cron</namespace>
  <tag><tag-name>action</tag-name><source>action.xhtml</source></tag>
  <tag><tag-name>bulkRefusal</tag-name><source>bulkRefusal.xhtml</source></tag>
  <tag><tag-name>change</tag-name><source>change.xhtml</source></tag>
  <tag><tag-name>changes</tag-name><source>changes.xhtml</source></tag>
  <tag><tag-name>editor</tag-name><source>editor.xhtml</source></tag>
  <tag><tag-name>filters</tag-name><source>filters.xhtml</source></tag>
  <tag><tag-name>fires</tag-name><source>fires.xhtml</source></tag>
  <tag><tag-name>input</tag-name><source>input.xhtml</source></tag>
  <tag><tag-name>inputs</tag-name><source>inputs.xhtml</source></tag>
  <tag><tag-name>jobs</tag-name><source>jobs.xhtml</source></tag>
  <tag><tag-name>journal</tag-name><source>journal.xhtml</source></tag>
  <tag><tag-name>more</tag-name><source>more.xhtml</source></tag>
  <tag><tag-name>names</tag-name><source>names.xhtml</source></tag>
  <tag><tag-name>outdated</tag-name><source>outdated.xhtml</source></tag>
  <tag><tag-name>pager</tag-name><source>pager.xhtml</source></tag>
  <tag><tag-name>pick</tag-name><source>pick.xhtml</source></tag>
  <tag><tag-name>refusal</tag-name><source>refusal.xhtml</source></tag>
  <tag><tag-name>schedule</tag-name><source>schedule.xhtml</source></tag>
  <tag><tag-name>scheduleActions</tag-name><source>scheduleActions.xhtml</source></tag>
  <tag><tag-name>slots</tag-name><source>slots.xhtml</source></tag>
  <tag><tag-name>status</tag-name><source>status.xhtml</source></tag>
  <tag><tag-name>tab</tag-name><source>tab.xhtml</source></tag>
  <tag><tag-name>time</tag-name><source>time.xhtml</source></tag>
</facelet-taglib>
