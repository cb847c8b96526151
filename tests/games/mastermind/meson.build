foreach part : ['game', 'hint', 'save', 'share', 'stats']
  unit_tests += {
    'mastermind-' + part: {
      'sources': files('test-' + part + '.c', 'play.c'),
      'dependencies': [mastermind_rules_dep],
    },
  }
endforeach
