programs = [
  'files/test-files', 'files/test-photos',
  'rules/test-album', 'rules/test-board', 'rules/test-course', 'rules/test-play',
]
foreach program : programs
  unit_tests += {
    'puzzle-' + program.split('/test-')[1]: {
      'sources': files(program + '.c', 'drawing.c', 'player.c'),
      'dependencies': [program.startswith('files/') ? puzzle_files_dep : puzzle_rules_dep],
    },
  }
endforeach
