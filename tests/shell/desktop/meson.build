unit_tests += {'tune': {'sources': files('test-tune.c'), 'dependencies': [tune_dep]}}
