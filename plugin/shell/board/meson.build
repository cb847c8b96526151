shell_sources += files(
  'animation.c',
  'board-accessible.c',
  'board-grid.c',
)
