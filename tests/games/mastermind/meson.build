programs = [
  'files/test-save', 'files/test-tries',
  'rules/test-game', 'rules/test-hint', 'rules/test-share', 'rules/test-stats',
]
foreach program : programs
  unit_tests += {
    'mastermind-' + program.split('/test-')[1]: {
      'sources': files(program + '.c', 'play.c'),
      'dependencies': [program.startswith('files/') ? mastermind_files_dep : mastermind_rules_dep],
    },
  }
endforeach
