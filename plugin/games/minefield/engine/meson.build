minefield_engine_dep = declare_dependency(
  link_with: static_library(
    'minefield-engine',
    'analysis.c', 'easy.c', 'endgame.c', 'expert.c', 'lookahead.c', 'opponent.c',
    'replay-text.c', 'worlds.c',
    dependencies: [dealing_dep, file_dep, gio_dep, math_dep],
  ),
  dependencies: [dealing_dep, file_dep, gio_dep, math_dep],
)
