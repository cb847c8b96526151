subdir('engine')
subdir('table')
subdir('practice')
