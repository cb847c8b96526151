unit_tests += {
  'client-credentials': {'sources': files('xmpp/test-credentials.c'), 'dependencies': [xmpp_dep]},
  'client-login': {'sources': files('xmpp/test-login.c'), 'dependencies': [xmpp_dep]},
  'client-behaviour': {
    'sources': files('bot/test-behaviour.c'), 'dependencies': [bot_dep, registered_dep],
  },
  'client-config-file': {'sources': files('bot/test-config-file.c'), 'dependencies': [bot_dep]},
  'client-ladder': {
    'sources': files('bot/test-ladder.c'), 'dependencies': [bot_dep, registered_dep],
  },
  'client-stand-in-file': {'sources': files('bot/test-stand-in-file.c'), 'dependencies': [bot_dep]},
  'web': {'sources': files('bot/test-web.c'), 'dependencies': [web_dep, talking_dep]},
  'client-unread': {
    'sources': files('chat/test-unread.c', '../../client/chat/unread.c'),
    'dependencies': [xmpp_dep],
  },
  'client-profile': {
    'sources': files('chat/test-profile.c', '../../client/chat/profile.c'),
    'dependencies': [xmpp_dep],
  },
}
