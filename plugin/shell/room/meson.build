shell_sources += files(
  'banner.c',
  'crosstable.c',
  'lists.c',
  'room-window.c',
  'rows.c',
)
