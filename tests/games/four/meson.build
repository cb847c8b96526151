unit_tests += {'four': {'sources': files('test-rules.c'), 'dependencies': [registered_dep]}}
