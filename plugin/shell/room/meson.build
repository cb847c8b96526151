shell_sources += files(
  'banner.c',
  'lists.c',
  'room-window.c',
  'rows.c',
)
