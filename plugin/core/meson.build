# Apart, because the bridge decides with it whether to start the game process.
kept_dep = declare_dependency(
  link_with: static_library(
    'kept', 'kept.c', dependencies: xml_dep, gnu_symbol_visibility: 'hidden',
  ),
  dependencies: xml_dep,
)

# Apart, because the bridge translates the hosts' menus.
language_dep = declare_dependency(
  link_with: static_library(
    'language', 'language.c', dependencies: glib_dep, gnu_symbol_visibility: 'hidden',
  ),
)

# Apart, because the games and clients that need them need no duels.
settings_dep = declare_dependency(
  link_with: static_library(
    'settings', 'keystore.c', 'settings.c',
    dependencies: [gio_dep, text_dep], gnu_symbol_visibility: 'hidden',
  ),
  dependencies: [gio_dep, language_dep, text_dep],
)

core_deps = [protocol_dep, kept_dep, settings_dep]
core_dep = declare_dependency(
  link_with: static_library(
    'core',
    'account.c', 'alarm.c', 'clock.c', 'core.c', 'dealer.c', 'gallery.c', 'history.c',
    'invitations.c', 'match.c', 'match-actions.c', 'match-keeping.c', 'match-routing.c',
    'match-view.c', 'pacer.c', 'roster.c', 'showing.c', 'store.c', 'watch.c', 'wording.c',
    dependencies: core_deps,
  ),
  dependencies: core_deps,
)
