foreach name : ['analysis', 'opponent', 'verdict', 'worlds']
  unit_tests += {
    name: {
      'sources': files('test-' + name + '.c'),
      'dependencies': [minefield_engine_dep, dealing_fixtures_dep],
    },
  }
endforeach
