core_sources += files(
  'dealer.c',
  'match-list.c',
  'match.c',
  'narration.c',
  'onlookers.c',
  'presenting.c',
  'ringing.c',
  'routing.c',
  'storing.c',
)
