subdir('dealing')
subdir('duel')
