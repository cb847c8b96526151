# Each game adds its library here.
game_deps = []
subdir('minefield')
subdir('mastermind')
subdir('puzzle')

parlour = executable(
  'parlour', 'main.c',
  dependencies: [shell_dep, leave_dep, game_deps],
  install: true,
)
