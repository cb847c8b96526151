shell_sources += files(
  'app.c',
  'command-line.c',
  'hosted-people.c',
  'hosted.c',
  'program.c',
  'settings-dialog.c',
  'share-dialog.c',
)
