shell_sources += files(
  'avatar-file.c',
  'challenge-dialog.c',
  'face.c',
  'people.c',
)
