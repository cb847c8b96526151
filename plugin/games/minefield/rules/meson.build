dealing_dep = declare_dependency(
  link_with: static_library(
    'minefield-rules', 'count.c', 'deal.c', 'field.c', 'position.c', 'sweep.c', 'words.c',
    dependencies: game_dep,
  ),
  dependencies: game_dep,
)
