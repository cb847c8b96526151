shell_sources += files(
  'dialog.c',
  'game-window.c',
  'glyph.c',
  'header-bar.c',
  'help.c',
  'keys.c',
  'layout.c',
  'problem-bar.c',
  'terms-chooser.c',
  'window-menu.c',
)
