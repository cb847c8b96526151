folder = get_option('pidgin_plugindir')
shared_module(
  'parlour',
  'adapter.c', 'conversations.c', 'encryption.c', 'first-hint.c', 'menus.c', 'occupant-menu.c',
  'parlour.c', 'people.c', 'rooms.c', 'xmpp.c',
  dependencies: [libparlour_dep, xml_dep, pidgin_dep],
  gnu_symbol_visibility: 'hidden',
  install_dir: folder != '' ? folder : library_folder / 'pidgin',
  kwargs: adapter_options,
)
