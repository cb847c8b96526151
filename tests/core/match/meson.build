unit_tests += {'dealer': {
  'sources': files('test-dealer.c'), 'dependencies': [core_dep, dealing_fixtures_dep],
}}
unit_tests += {'duels': {
  'sources': files('test-duels.c'), 'dependencies': [world_dep],
}}
unit_tests += {'invitations': {
  'sources': files('test-invitations.c'), 'dependencies': [world_dep],
}}
unit_tests += {'terms': {
  'sources': files('test-terms.c'), 'dependencies': [world_dep],
}}
unit_tests += {'absence': {
  'sources': files('test-absence.c'), 'dependencies': [world_dep],
}}
