subdir('dealing')
subdir('duel')
unit_tests += {'manual': {'sources': files('test-manual.c'), 'dependencies': [protocol_dep]}}
