unit_tests += {'minefield-narration': {
  'sources': files('test-narration.c'), 'dependencies': [minefield_narration_dep],
}}
unit_tests += {'minefield-trail': {
  'sources': files('test-trail.c'), 'dependencies': [minefield_narration_dep],
}}
