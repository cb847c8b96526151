# Apart, because the bridge decides with it whether to start the game process.
shelf_dep = declare_dependency(
  link_with: static_library(
    'shelf', 'respelling.c', 'shelf.c',
    dependencies: [xml_dep, file_dep], gnu_symbol_visibility: 'hidden',
  ),
  dependencies: [xml_dep, file_dep],
)

core_sources += files(
  'history.c',
  'store.c',
  'sweeping.c',
  'summary.c',
)
