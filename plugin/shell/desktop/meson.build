# Apart, so that the chat client shares the games' file chooser and manual, and is light or dark
# with them.
theme_dep = declare_dependency(
  link_with: static_library(
    'theme', 'file-chooser.c', 'manual.c', 'session-bus.c', 'theme.c',
    dependencies: [gtk_dep, language_dep, settings_dep],
  ),
  dependencies: [gtk_dep, language_dep, settings_dep],
)

shell_sources += files(
  'announce.c',
  'fonts.c',
  'notify.c',
  'sound.c',
)

# Apart, because it needs no display.
tune_dep = declare_dependency(
  link_with: static_library('tune', 'tune.c', dependencies: [glib_dep, math_dep]),
  dependencies: [glib_dep, math_dep],
)
