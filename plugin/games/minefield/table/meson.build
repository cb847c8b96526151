# Apart, because it needs no display.
minefield_narration_dep = declare_dependency(
  link_with: static_library(
    'minefield-narration', 'narration.c', 'trail.c',
    dependencies: minefield_engine_dep,
  ),
  dependencies: minefield_engine_dep,
)

minefield_sources += files(
  'art.c',
  'banner.c',
  'board.c',
  'cell-art.c',
  'effects.c',
  'export.c',
  'figures.c',
  'frame.c',
  'latency.c',
  'message-bar.c',
  'panel.c',
  'table-window.c',
  'table.c',
)
