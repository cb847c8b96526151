subdir('duel')
subdir('evening')
unit_tests += {'manual': {'sources': files('test-manual.c'), 'dependencies': [protocol_dep, registered_dep]}}
