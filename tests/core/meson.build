world_dep = declare_dependency(
  link_whole: static_library('world', 'world.c', dependencies: core_dep),
  link_args: '-Wl,--wrap=g_task_run_in_thread,--wrap=getentropy',
  dependencies: [core_dep, registered_dep, board_picture_dep],
)
unit_tests += {'conversation': {'sources': files('test-conversation.c'), 'dependencies': [world_dep]}}
subdir('disk')
subdir('match')
subdir('practice')
subdir('room')
subdir('seats')
