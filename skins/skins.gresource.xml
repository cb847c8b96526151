<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/parlour/skins">
    <file>retro.bmp</file>
  </gresource>
</gresources>
