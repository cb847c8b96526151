minefield_engine_dep = declare_dependency(
  link_with: static_library(
    'minefield-engine',
    'analysis.c', 'easy.c', 'endgame.c', 'expert.c', 'judge.c', 'lookahead.c', 'opponent.c',
    'stakes.c', 'verdict.c', 'worlds.c',
    dependencies: [dealing_dep, gio_dep, math_dep],
  ),
  dependencies: [dealing_dep, gio_dep, math_dep],
)
