shell_sources += files(
  'dialog.c',
  'game-window.c',
  'glyph.c',
  'header-bar.c',
  'help.c',
  'layout.c',
  'problem-bar.c',
  'window-menu.c',
)
