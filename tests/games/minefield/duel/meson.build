unit_tests += {'minefield-cell-typing': {
  'sources': [files('test-cell-typing.c'), minefield_cell_typing], 'dependencies': [glib_dep],
}}
