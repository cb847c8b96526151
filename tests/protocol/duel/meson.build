driver_dep = declare_dependency(
  link_with: static_library('driver', 'driver.c', 'faulty-disk.c', dependencies: [protocol_dep, registered_dep]),
  dependencies: [protocol_dep, registered_dep, slots_dep],
)
foreach name : ['cheating', 'simulation']
  unit_tests += {name: {'sources': files('test-' + name + '.c', 'faulty-clock.c'), 'dependencies': [driver_dep]}}
endforeach
