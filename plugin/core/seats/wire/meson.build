core_sources += files(
  'onlooker-feed.c',
  'peer-route.c',
  'ring-replies.c',
  'series-schedule.c',
  'wire-seat.c',
)
