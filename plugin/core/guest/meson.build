# Apart, because the bridge tells with it whose lines are part of a game.
guest_list_deps = [shelf_dep, settings_dep]
guest_list_dep = declare_dependency(
  link_with: static_library(
    'guest-list', 'guest-list.c',
    dependencies: guest_list_deps, gnu_symbol_visibility: 'hidden',
  ),
  dependencies: guest_list_deps,
)

http_module = shared_module(
  'http', 'http.c',
  name_prefix: '', dependencies: [gio_dep, dependency('libsoup-3.0')],
  install: true, install_dir: get_option('libdir') / 'parlour',
)

guest_picture_deps = [skins_dep, dependency('pangocairo'), dependency('libpng')]
core_sources += files(
  'courier.c',
  'desk.c',
  'picture.c',
  'small-png.c',
  'upload-budget.c',
  'uploader.c',
)
