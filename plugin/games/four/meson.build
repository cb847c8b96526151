rules_deps += declare_dependency(
  link_with: static_library(
    'four-rules', 'rules.c', 'engine/opponent.c', 'rules/grid.c',
    dependencies: game_dep,
  ),
  dependencies: game_dep,
)
