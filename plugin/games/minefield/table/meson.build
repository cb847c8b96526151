# Apart, because it needs no display.
minefield_narration_dep = declare_dependency(
  link_with: static_library(
    'minefield-narration', 'narration.c', 'trail.c',
    dependencies: [minefield_engine_dep, wording_dep],
  ),
  dependencies: [minefield_engine_dep, wording_dep],
)

minefield_cell_typing = files('cell-typing.c')

minefield_sources += minefield_cell_typing + files(
  'board.c',
  'cell-art.c',
  'effects.c',
  'field-scene.c',
  'frame.c',
  'mine-art.c',
)
