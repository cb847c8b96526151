<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/parlour/puzzle">
    <file>balloons.jpg</file>
    <file>harbour.jpg</file>
    <file>pond.jpg</file>
    <file>peacock.jpg</file>
    <file>tour.puzzle</file>
  </gresource>
</gresources>
