shell_sources += files(
  'calendar.c',
  'home-actions.c',
  'home-entries.c',
  'home.c',
  'solo-entries.c',
)
