unit_tests += {
  'client-credentials': {'sources': files('test-credentials.c'), 'dependencies': [xmpp_dep]},
  'client-manners': {
    'sources': files('test-manners.c', '../../client/bot/manners.c'),
    'dependencies': [dealing_dep],
  },
  'client-profile': {
    'sources': files('test-profile.c', '../../client/chat/profile.c'),
    'dependencies': [xmpp_dep],
  },
}
