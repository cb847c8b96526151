# Each game's folder adds its rules and its windows here.
rules_deps = []
game_deps = []
foreach line : import('fs').read('list.h').split('\n')
  if line.startswith('    GAME(')
    subdir(line.split('(')[1].split(',')[0])
  endif
endforeach

all_rules_dep = declare_dependency(
  link_with: static_library('all-rules', 'all-rules.c', dependencies: rules_deps),
  dependencies: rules_deps,
)

parlour = executable(
  'parlour', 'main.c',
  dependencies: [shell_dep, leave_dep, all_rules_dep, game_deps],
  install: true,
)
