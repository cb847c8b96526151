puzzle_helpers = files('drawing.c', 'player.c')
foreach name : ['album', 'board', 'files', 'play']
  unit_tests += {
    'puzzle-' + name: {
      'sources': [files('test-' + name + '.c'), puzzle_helpers],
      'dependencies': [name == 'files' ? puzzle_files_dep : puzzle_rules_dep],
    },
  }
endforeach
