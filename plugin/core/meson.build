core_sources = files(
  'account.c',
  'alarm.c',
  'clock.c',
  'core.c',
  'last-terms.c',
  'pacer.c',
  'pinger.c',
  'query.c',
  'room-pacer.c',
  'transcript.c',
)
subdir('disk')
subdir('match')
subdir('pairing')
subdir('practice')
subdir('seats/chat')
subdir('seats/computer')
subdir('seats/page')
subdir('seats/window')
subdir('seats/wire')
subdir('room')

core_deps = [guest_list_dep, protocol_dep, slots_dep, gio_dep]
core_dep = declare_dependency(
  link_with: static_library(
    'core', core_sources,
    dependencies: core_deps,
  ),
  dependencies: core_deps,
)
