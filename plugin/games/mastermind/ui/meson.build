mastermind_sources += files(
  'board.c',
  'dialogs.c',
  'narration.c',
  'options.c',
  'palette.c',
  'pegs.c',
  'review.c',
  'scene.c',
  'window.c',
)
