<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-viewscreen">
    <comment>Viewscreen game</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <glob pattern="*.viewscreen"/>
  </mime-type>
</mime-info>
