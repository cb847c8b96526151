core_sources += files(
  'link-list.c',
  'page-seat.c',
  'page-visit.c',
)
