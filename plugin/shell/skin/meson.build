# Apart, because they need no display.
picture_files_dep = declare_dependency(
  link_with: static_library(
    'picture-files', 'bmp.c', 'picture-feed.c', 'skin-file.c',
    dependencies: [file_dep, dependency('gdk-pixbuf-2.0')],
  ),
  dependencies: [file_dep, dependency('gdk-pixbuf-2.0')],
)

shell_sources += files(
  'skin-preview.c',
  'skin.c',
)
