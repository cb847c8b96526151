core_sources += files(
  'evening-file.c',
  'room-duels.c',
  'listing.c',
  'lobby.c',
  'lobby-list.c',
  'seeks.c',
  'watch.c',
)
