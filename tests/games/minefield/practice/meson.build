unit_tests += {'minefield-practice': {
  'sources': files('test-practice.c'), 'dependencies': [minefield_practice_dep, registered_dep],
}}
