foreach name : ['latecomer', 'lobby', 'room-pace', 'rooms']
  unit_tests += {name: {'sources': files('test-' + name + '.c'), 'dependencies': [world_dep]}}
endforeach
