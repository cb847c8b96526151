core_sources += files(
  'dealer.c',
  'entering.c',
  'guests.c',
  'match-list.c',
  'match.c',
  'narration.c',
  'onlookers.c',
  'presenting.c',
  'ringing.c',
  'routing.c',
  'storing.c',
)
