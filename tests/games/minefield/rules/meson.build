dealing_fixtures_dep = declare_dependency(
  link_with: static_library('dealing-fixtures', 'fixtures.c', dependencies: [registered_dep, gio_dep]),
  dependencies: [registered_dep, gio_dep],
)
unit_tests += {
  'vectors': {
    'sources': files('test-vectors.c'),
    'dependencies': [dealing_fixtures_dep, dependency('json-glib-1.0')],
  },
}
foreach name : ['deal', 'field', 'record']
  unit_tests += {
    name: {'sources': files('test-' + name + '.c'), 'dependencies': [dealing_fixtures_dep]},
  }
endforeach
