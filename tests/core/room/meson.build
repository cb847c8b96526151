foreach name : ['lobby', 'rooms']
  unit_tests += {name: {'sources': files('test-' + name + '.c'), 'dependencies': [world_dep]}}
endforeach
