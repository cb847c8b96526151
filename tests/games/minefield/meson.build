subdir('engine')
subdir('table')
subdir('practice')
subdir('review')
