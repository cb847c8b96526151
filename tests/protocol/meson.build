subdir('dealing')
subdir('duel')
subdir('evening')
unit_tests += {'manual': {'sources': files('test-manual.c'), 'dependencies': [protocol_dep]}}
subdir('guest')
