# Apart, so that the chat client is light or dark together with the games.
theme_dep = declare_dependency(
  link_with: static_library(
    'theme', 'session-bus.c', 'theme.c',
    dependencies: [gtk_dep, settings_dep],
  ),
  dependencies: [gtk_dep, settings_dep],
)

shell_sources += files(
  'announce.c',
  'notify.c',
  'sound.c',
)
