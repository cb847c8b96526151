four_rules_dep = declare_dependency(
  link_with: static_library(
    'four-rules',
    'rules.c', 'engine/judgement.c', 'engine/opponent.c', 'engine/solver.c', 'rules/grid.c',
    'rules/words.c',
    dependencies: [game_dep, gio_dep],
  ),
  dependencies: [game_dep, gio_dep],
)
rules_deps += four_rules_dep

four_deps = [core_dep, four_rules_dep, shell_dep]
game_deps += declare_dependency(
  link_with: static_library('four', 'four.c', 'ui/board.c', 'ui/review.c', dependencies: four_deps),
  dependencies: four_deps,
)
