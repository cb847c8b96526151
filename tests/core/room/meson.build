unit_tests += {'rooms': {
  'sources': files('test-rooms.c'), 'dependencies': [world_dep],
}}
