# Each game adds its library here.
game_deps = []
subdir('minefield')
subdir('mastermind')
subdir('puzzle')
