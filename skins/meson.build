skins_resources = gnome.compile_resources('skins-resources', 'skins.gresource.xml', c_name: 'skins')
skins_dep = declare_dependency(
  link_with: static_library(
    'skins', 'builtin.c', 'outline.c', 'paint.c', skins_resources,
    dependencies: [gio_dep, dependency('cairo'), math_dep],
  ),
  sources: skins_resources[1],
  dependencies: [dependency('cairo'), math_dep],
)

# For authors to start from.
install_data('retro.bmp', install_dir: get_option('datadir') / 'parlour' / 'skins')

subdir('board')
subdir('pictures')
