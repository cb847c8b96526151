unit_tests += {'minefield-practice': {
  'sources': files('test-practice.c'), 'dependencies': [core_dep, registered_dep],
}}
