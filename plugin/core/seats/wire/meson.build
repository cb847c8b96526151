core_sources += files(
  'borrowed-seat.c',
  'lenders.c',
  'onlooker-feed.c',
  'peer-route.c',
  'ring-replies.c',
  'series-schedule.c',
  'wire-seat.c',
)
