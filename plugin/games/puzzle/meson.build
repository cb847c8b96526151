puzzle_sources = files('puzzle.c')
subdir('rules')
subdir('files')
subdir('ui')

puzzle_deps = [shell_dep, puzzle_files_dep]
game_deps += declare_dependency(
  link_with: static_library('puzzle', puzzle_sources, dependencies: puzzle_deps),
  dependencies: puzzle_deps,
)
