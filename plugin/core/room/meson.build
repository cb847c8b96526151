core_sources += files(
  'evening-file.c',
  'room-duels.c',
  'listing.c',
  'lobby.c',
  'lobby-list.c',
  'replays.c',
  'room-lines.c',
  'seeks.c',
  'watch.c',
  'watch-links.c',
)
