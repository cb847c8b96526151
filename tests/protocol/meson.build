subdir('dealing')
unit_tests += {'text': {'sources': files('test-text.c'), 'dependencies': [text_dep]}}
subdir('duel')
