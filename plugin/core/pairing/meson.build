core_sources += files(
  'challenges.c',
  'invitations.c',
  'match-list.c',
  'seating.c',
)
