# No display.
sources = files(
  'album-file.c',
  'bests.c',
  'check.c',
  'container.c',
  'jpeg.c',
  'picture.c',
  'recent.c',
  'results.c',
  'store.c',
  'town.c',
)
deps = [
  puzzle_rules_dep, picture_files_dep, settings_dep, dependency('lcms2'), dependency('libexif'),
  dependency('cairo'), dependency('libjpeg'),
]
puzzle_files_dep = declare_dependency(
  link_with: static_library('puzzle-files', sources, puzzle_pictures, dependencies: deps),
  dependencies: deps,
)
