unit_tests += {'minefield-narration': {
  'sources': files('test-narration.c'), 'dependencies': [minefield_narration_dep],
}}
unit_tests += {'minefield-trail': {
  'sources': files('test-trail.c'), 'dependencies': [minefield_narration_dep],
}}
unit_tests += {'minefield-cell-typing': {
  'sources': [files('test-cell-typing.c'), minefield_cell_typing], 'dependencies': [glib_dep],
}}
