# No GTK, no files and no clock.
sources = files(
  'album-read.c',
  'album.c',
  'board.c',
  'carry.c',
  'cycle.c',
  'level.c',
  'likeness.c',
  'play.c',
  'presets.c',
)
puzzle_rules_dep = declare_dependency(
  link_with: static_library(
    'puzzle-rules', sources,
    dependencies: [text_dep, math_dep],
  ),
  dependencies: [text_dep, math_dep],
)
