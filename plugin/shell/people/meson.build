shell_sources += files(
  'challenge-dialog.c',
  'face.c',
  'people.c',
)

# Apart, because it needs no display.
avatar_file_dep = declare_dependency(
  link_with: static_library(
    'avatar-file', 'avatar-file.c', dependencies: [file_dep, picture_files_dep],
  ),
  dependencies: [file_dep, picture_files_dep],
)
