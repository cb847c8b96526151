minefield_sources = files('minefield.c')
subdir('engine')
subdir('table')
subdir('duel')
subdir('room')
subdir('practice')
subdir('review')

minefield_deps = [core_dep, minefield_lessons_dep, minefield_practice_dep, shell_dep]
game_deps += declare_dependency(
  link_with: static_library('minefield', minefield_sources, dependencies: minefield_deps),
  dependencies: minefield_deps,
)
