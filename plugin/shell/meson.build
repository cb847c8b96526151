shell_sources = []
subdir('desktop')
subdir('skin')
subdir('board')
subdir('window')
subdir('people')
subdir('table')
subdir('duel')
subdir('room')
subdir('practice')
subdir('home')
subdir('app')

# Only its header: the library is loaded with the first sound.
canberra_dep = dependency('libcanberra').partial_dependency(compile_args: true)
shell_deps = [
  canberra_dep, channel_dep, core_dep, board_picture_dep, gtk_dep, picture_files_dep, skins_dep, theme_dep, tune_dep,
  avatar_file_dep, widgets_dep, wording_dep,
]
shell_dep = declare_dependency(
  link_with: static_library(
    'shell', shell_sources,
    dependencies: shell_deps,
  ),
  dependencies: shell_deps,
)
