core_sources = files(
  'account.c',
  'alarm.c',
  'clock.c',
  'core.c',
  'last-terms.c',
  'pacer.c',
  'query.c',
  'transcript.c',
)
subdir('disk')
subdir('match')
subdir('room')

core_dep = declare_dependency(
  link_with: static_library(
    'core', core_sources,
    dependencies: [protocol_dep, settings_dep, shelf_dep],
  ),
  dependencies: [protocol_dep, settings_dep, shelf_dep],
)
