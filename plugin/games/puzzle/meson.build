# No GTK, no files and no clock.
puzzle_rules_dep = declare_dependency(
  link_with: static_library(
    'puzzle-rules',
    'album.c', 'album-read.c', 'board.c', 'cycle.c', 'level.c', 'looks.c', 'play.c', 'presets.c',
    dependencies: [glib_dep, math_dep],
  ),
  dependencies: [glib_dep, math_dep],
)
