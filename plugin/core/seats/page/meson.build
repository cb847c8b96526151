core_sources += files(
  'link-lines.c',
  'link-list.c',
  'page-seat.c',
  'page-visit.c',
)
