mastermind_sources = files('mastermind.c')
subdir('rules')
subdir('files')
subdir('ui')
subdir('table')

mastermind_race_dep = declare_dependency(
  link_with: static_library(
    'mastermind-race', 'rules.c', 'race/opponent.c', 'race/race.c', 'race/wording.c',
    dependencies: [game_dep, mastermind_rules_dep],
  ),
  dependencies: [game_dep, mastermind_rules_dep],
)
rules_deps += mastermind_race_dep

mastermind_deps = [shell_dep, mastermind_files_dep, mastermind_race_dep]
game_deps += declare_dependency(
  link_with: static_library('mastermind', mastermind_sources, dependencies: mastermind_deps),
  dependencies: mastermind_deps,
)
