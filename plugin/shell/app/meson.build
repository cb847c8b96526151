shell_sources += files(
  'app.c',
  'command-line.c',
  'home-entries.c',
  'home.c',
  'hosted.c',
  'program.c',
  'settings-dialog.c',
  'share-dialog.c',
)
