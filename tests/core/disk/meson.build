unit_tests += {'storing': {
  'sources': files('test-storing.c'), 'dependencies': [world_dep],
}}
