subdir('dealing')
