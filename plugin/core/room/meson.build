core_sources += files(
  'gallery.c',
  'watch.c',
)
