# Apart, because the bridge decides with it whether to start the game process.
duel_folders_dep = declare_dependency(
  link_with: static_library(
    'duel-folders', 'respelling.c', 'duel-folders.c', 'game-index.c',
    dependencies: [xml_dep, file_dep], gnu_symbol_visibility: 'hidden',
  ),
  dependencies: [xml_dep, file_dep],
)

# The bridge and the bot each have one for a connection.
archive_reader_dep = declare_dependency(
  link_with: static_library(
    'archive-reader', 'archive-reader.c',
    dependencies: [duel_folders_dep, settings_dep], gnu_symbol_visibility: 'hidden',
  ),
  dependencies: [duel_folders_dep, settings_dep],
)

# Apart, because the duel's simulation stores through it.
slots_dep = declare_dependency(link_with: static_library('slots', 'slots.c', dependencies: glib_dep))

core_sources += files(
  'game-index-check.c',
  'history.c',
  'slot-file.c',
  'store.c',
  'sweeping.c',
  'summary.c',
)
