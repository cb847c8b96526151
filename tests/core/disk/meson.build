unit_tests += {'storing': {
  'sources': files('test-storing.c'), 'dependencies': [world_dep],
}}
unit_tests += {'respelling': {
  'sources': files('test-respelling.c'), 'dependencies': [world_dep],
}}
