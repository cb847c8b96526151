
world_dep = declare_dependency(
  link_whole: static_library('world', 'world.c', dependencies: core_dep),
  link_args: '-Wl,--wrap=g_task_run_in_thread',
  dependencies: core_dep,
)
foreach name : ['invitations', 'duels', 'keeping', 'rooms']
  unit_tests += {name: {'sources': files('test-' + name + '.c'), 'dependencies': [world_dep]}}
endforeach
unit_tests += {
  'dealer': {'sources': files('test-dealer.c'), 'dependencies': [core_dep, dealing_fixtures_dep]},
}
