# Gajim names a plugin's Python package after its folder.
folder = get_option('datadir') / 'gajim/plugins/parlour'
foreach module : [
  '__init__', 'accounts', 'conversations', 'library', 'menus', 'people', 'plugin', 'sending',
]
  import('fs').copyfile(module + '.py', install: true, install_dir: folder, install_tag: 'runtime')
endforeach
configure_file(
  input: 'plugin-manifest.json.in',
  output: 'plugin-manifest.json',
  configuration: {'VERSION': meson.project_version(), 'LIBDIR': library_folder},
  install_dir: folder,
)
