core_sources += files(
  'actions.c',
  'dealer.c',
  'invitations.c',
  'match.c',
  'narration.c',
  'onlookers.c',
  'routing.c',
  'storing.c',
  'view.c',
)
