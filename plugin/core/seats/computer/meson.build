core_sources += files(
  'computer-seat.c',
)
