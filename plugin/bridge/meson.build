# Apart, because the game process holds the channel's other end.
channel_dep = declare_dependency(
  link_with: static_library(
    'channel', 'frame.c', 'channel.c', 'line-label.c',
    dependencies: glib_dep, gnu_symbol_visibility: 'hidden',
  ),
  dependencies: glib_dep,
)

# No GObject here: a type cannot be unregistered, and hosts unload the library.
bridge_dependencies = [
  archive_reader_dep, channel_dep, guest_list_dep, language_dep,
  cc.find_library('dl', required: false),
]
bridge_parts = static_library(
  'bridge',
  'bridge.c', 'chat-relay.c', 'child.c', 'command.c', 'copies.c', 'due-timer.c', 'first-hint.c',
  'host-account.c', 'host-people.c', 'missed-chat.c', 'relayed-line.c', 'triage.c',
  dependencies: bridge_dependencies, gnu_symbol_visibility: 'hidden',
)
bridge_parts_dep = declare_dependency(link_with: bridge_parts, dependencies: bridge_dependencies)
libparlour = shared_library(
  'parlour',
  link_whole: bridge_parts, dependencies: bridge_dependencies, version: '1.0.0', install: true,
)
libparlour_dep = declare_dependency(link_with: libparlour, include_directories: root_include)

install_headers('parlour.h')
import('pkgconfig').generate(
  name: 'Parlour', filebase: 'parlour', description: 'Games for XMPP chat clients',
  libraries: ['-L${libdir}', '-lparlour'],
)
