foreach name : ['evening-simulation', 'tournament']
  unit_tests += {name: {'sources': files('test-' + name + '.c'), 'dependencies': [protocol_dep, registered_dep]}}
endforeach
