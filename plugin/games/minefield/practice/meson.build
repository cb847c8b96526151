# Apart, because it needs no display.
minefield_practice_dep = declare_dependency(
  link_with: static_library(
    'minefield-practice', 'practice-store.c', 'practice.c',
    dependencies: [minefield_engine_dep, settings_dep],
  ),
  dependencies: [minefield_engine_dep, settings_dep],
)

minefield_sources += files(
  'practice-scene.c',
  'practice-window.c',
  'statistics-dialog.c',
)
