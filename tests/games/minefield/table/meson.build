unit_tests += {'minefield-narration': {
  'sources': files('test-narration.c'), 'dependencies': [minefield_narration_dep],
}}
