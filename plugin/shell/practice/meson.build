shell_sources += files(
  'practice-scene.c',
  'practice-window.c',
  'statistics-dialog.c',
  'table-game.c',
)
