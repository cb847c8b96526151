# Apart, because the bridge decides with it whether to start the game process.
duel_folders_dep = declare_dependency(
  link_with: static_library(
    'duel-folders', 'respelling.c', 'duel-folders.c',
    dependencies: [xml_dep, file_dep], gnu_symbol_visibility: 'hidden',
  ),
  dependencies: [xml_dep, file_dep],
)

core_sources += files(
  'game-index.c',
  'history.c',
  'store.c',
  'sweeping.c',
  'summary.c',
)
