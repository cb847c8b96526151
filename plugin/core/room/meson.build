core_sources += files(
  'evening-file.c',
  'gallery.c',
  'listing.c',
  'lobby.c',
  'lobby-list.c',
  'seeks.c',
  'watch.c',
)
