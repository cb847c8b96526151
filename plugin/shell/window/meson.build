shell_sources += files(
  'dialog.c',
  'game-window.c',
  'glyph.c',
  'header-bar.c',
  'header-title.c',
  'help.c',
  'keys.c',
  'layout.c',
  'problem-bar.c',
  'terms-chooser.c',
  'window-menu.c',
)

# Apart, because the chat client uses it too.
widgets_dep = declare_dependency(
  link_with: static_library('widgets', 'screen.c', 'widgets.c', dependencies: gtk_dep),
  dependencies: gtk_dep,
)
