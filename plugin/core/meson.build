# Apart, because the bridge decides with it whether to start the game process.
kept_dep = declare_dependency(
  link_with: static_library(
    'kept', 'kept.c', dependencies: xml_dep, gnu_symbol_visibility: 'hidden',
  ),
  dependencies: xml_dep,
)

# Apart, because the games and clients that need them need no duels.
settings_dep = declare_dependency(
  link_with: static_library(
    'settings', 'keystore.c', 'language.c', 'settings.c',
    dependencies: [gio_dep, text_dep], gnu_symbol_visibility: 'hidden',
  ),
  dependencies: [gio_dep, text_dep],
)
