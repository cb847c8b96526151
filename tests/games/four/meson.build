unit_tests += {
  'four': {'sources': files('test-rules.c'), 'dependencies': [registered_dep]},
  'four-engine': {'sources': files('test-engine.c'), 'dependencies': [registered_dep]},
}
