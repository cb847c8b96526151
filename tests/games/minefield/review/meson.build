foreach name : ['lesson', 'replay-text']
  unit_tests += {
    name: {
      'sources': files('test-' + name + '.c'),
      'dependencies': [minefield_lessons_dep, dealing_fixtures_dep],
    },
  }
endforeach
