programs = [
  'files/test-save', 'files/test-tries',
  'rules/test-game', 'rules/test-hint', 'rules/test-share', 'rules/test-stats',
]
unit_tests += {
  'mastermind-race': {
    'sources': files('race/test-race.c'),
    'dependencies': [core_dep, mastermind_race_dep, dependency('json-glib-1.0')],
  },
}
foreach program : programs
  unit_tests += {
    'mastermind-' + program.split('/test-')[1]: {
      'sources': files(program + '.c', 'play.c'),
      'dependencies': [program.startswith('files/') ? mastermind_files_dep : mastermind_rules_dep],
    },
  }
endforeach
