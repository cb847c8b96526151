# No display.
sources = files(
  'album-file.c',
  'picture.c',
  'store.c',
)
puzzle_files_dep = declare_dependency(
  link_with: static_library(
    'puzzle-files', sources, puzzle_pictures,
    dependencies: [puzzle_rules_dep, picture_files_dep, settings_dep],
  ),
  dependencies: [puzzle_rules_dep, picture_files_dep, settings_dep],
)
