# Apart, because they need no display.
picture_files_dep = declare_dependency(
  link_with: static_library(
    'picture-files', 'bmp.c', 'skin-file.c',
    dependencies: [glib_dep, dependency('gdk-pixbuf-2.0')],
  ),
  dependencies: [glib_dep, dependency('gdk-pixbuf-2.0')],
)

# Apart, so that the chat client is light or dark together with the games.
theme_dep = declare_dependency(
  link_with: static_library(
    'theme', 'session-bus.c', 'theme.c', dependencies: [gtk_dep, settings_dep],
  ),
  dependencies: [gtk_dep, settings_dep],
)

shell_deps = [channel_dep, core_dep, gtk_dep, picture_files_dep, skins_dep, theme_dep]
shell_sources = files(
  'animation.c',
  'announce.c',
  'app.c',
  'board-accessible.c',
  'board-grid.c',
  'command-line.c',
  'dialog.c',
  'game-window.c',
  'glyph.c',
  'header-bar.c',
  'help.c',
  'home-entries.c',
  'home.c',
  'hosted.c',
  'layout.c',
  'notify.c',
  'problem-bar.c',
  'settings-dialog.c',
  'skin-preview.c',
  'skin.c',
  'sound.c',
  'window-menu.c',
)
shell_dep = declare_dependency(
  link_with: static_library('shell', shell_sources, dependencies: shell_deps),
  dependencies: shell_deps,
)
