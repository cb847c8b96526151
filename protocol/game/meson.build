game_dependencies = [xml_dep, text_dep, crypto_dep]
game_dep = declare_dependency(
  link_with: static_library(
    'game',
    'attributes.c', 'board.c', 'chain.c', 'level.c', 'outcome.c', 'playthrough.c', 'record.c',
    'rules.c', 'terms.c',
    dependencies: game_dependencies,
  ),
  dependencies: game_dependencies,
)
