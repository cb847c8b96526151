<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/page">
    <file>board.css</file>
    <file>board.html</file>
    <file>connection.js</file>
    <file>elements.js</file>
    <file>grid.js</file>
    <file>head.html</file>
    <file>icon.svg</file>
    <file>keypad.js</file>
    <file>main.js</file>
    <file>page.css</file>
    <file>panels.js</file>
    <file>pass.js</file>
  </gresource>
</gresources>
