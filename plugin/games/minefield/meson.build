minefield_sources = files('minefield.c')
subdir('rules')
subdir('engine')
minefield_rules_dep = declare_dependency(
  link_with: static_library('minefield-table', 'rules.c', dependencies: minefield_engine_dep),
  dependencies: minefield_engine_dep,
)
rules_deps += minefield_rules_dep

subdir('table')
subdir('review')

minefield_deps = [core_dep, minefield_lessons_dep, shell_dep]
game_deps += declare_dependency(
  link_with: static_library('minefield', minefield_sources, dependencies: minefield_deps),
  dependencies: minefield_deps,
)
