core_sources += files(
  'window-seat.c',
)
