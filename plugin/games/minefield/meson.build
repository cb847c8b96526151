subdir('engine')

# Apart, because it needs no display.
practice_deps = [minefield_engine_dep, settings_dep]
minefield_practice_dep = declare_dependency(
  link_with: static_library(
    'minefield-practice', 'narration.c', 'practice-store.c', 'practice.c',
    dependencies: practice_deps,
  ),
  dependencies: practice_deps,
)

minefield_deps = [core_dep, minefield_practice_dep, shell_dep]
minefield_sources = files(
  'art.c',
  'board.c',
  'card.c',
  'cell-art.c',
  'countdown.c',
  'duel-strip.c',
  'duel-window.c',
  'export.c',
  'figures.c',
  'gallery-window.c',
  'invitation-list.c',
  'latency.c',
  'minefield.c',
  'panel.c',
  'practice-window.c',
  'review-window.c',
  'score-graph.c',
  'seating.c',
  'statistics-dialog.c',
  'strip.c',
  'table-window.c',
  'table.c',
  'waiting-window.c',
  'watch-window.c',
)
game_deps += declare_dependency(
  link_with: static_library('minefield', minefield_sources, dependencies: minefield_deps),
  dependencies: minefield_deps,
)
