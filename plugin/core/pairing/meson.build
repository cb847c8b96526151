core_sources += files(
  'challenges.c',
  'invitations.c',
  'lending.c',
  'match-list.c',
  'seating.c',
)
