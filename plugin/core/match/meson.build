core_sources += files(
  'choices.c',
  'dealer.c',
  'entrant.c',
  'match.c',
  'match-file.c',
  'status.c',
  'view.c',
)
