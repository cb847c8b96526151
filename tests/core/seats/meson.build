talking_dep = declare_dependency(
  sources: files('talking.c'),
  link_args: ['-Wl,--wrap=dlopen', '-Wl,--wrap=dlsym'],
  dependencies: [world_dep],
)
foreach name : [
  'chat-duels', 'remark-sender', 'guest-router', 'input', 'private-table', 'sleeping', 'phones',
]
  unit_tests += {name: {'sources': files(f'test-@name@.c'), 'dependencies': [talking_dep]}}
endforeach
unit_tests += {'lending': {'sources': files('test-lending.c'), 'dependencies': [world_dep]}}
unit_tests += {'guest-simulation': {
  'sources': files('test-guest-simulation.c'),
  'dependencies': [talking_dep],
}}
