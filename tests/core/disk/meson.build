unit_tests += {'storing': {
  'sources': files('test-storing.c'), 'dependencies': [world_dep],
}}
unit_tests += {'respelling': {
  'sources': files('test-respelling.c'), 'dependencies': [world_dep],
}}
unit_tests += {'history': {
  'sources': files('test-history.c'), 'dependencies': [core_dep, dealing_fixtures_dep],
}}
unit_tests += {'slots': {'sources': files('test-slots.c'), 'dependencies': [driver_dep]}}
