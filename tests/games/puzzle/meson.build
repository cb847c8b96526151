puzzle_helpers = files('drawing.c', 'player.c')
foreach name : ['album', 'board', 'play']
  unit_tests += {
    'puzzle-' + name: {
      'sources': [files('test-' + name + '.c'), puzzle_helpers],
      'dependencies': [puzzle_rules_dep],
    },
  }
endforeach
