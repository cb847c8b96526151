foreach name : ['save-slot', 'settings', 'solo-results', 'state-file', 'text']
  unit_tests += {name: {'sources': files(f'test-@name@.c'), 'dependencies': [settings_dep]}}
endforeach
unit_tests += {'presence': {'sources': files('test-presence.c'), 'dependencies': [xml_dep]}}
unit_tests += {'self-ping': {'sources': files('test-self-ping.c'), 'dependencies': [xml_dep]}}
unit_tests += {'jid': {'sources': files('test-jid.c'), 'dependencies': [xml_dep]}}
unit_tests += {'chat-message': {'sources': files('test-chat-message.c'), 'dependencies': [xml_dep]}}
