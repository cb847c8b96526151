subdir('engine')

foreach name : ['narration', 'practice']
  unit_tests += {
    'minefield-' + name: {
      'sources': files('test-' + name + '.c'),
      'dependencies': [minefield_practice_dep],
    },
  }
endforeach
