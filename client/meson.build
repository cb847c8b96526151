xmpp_dependencies = [gio_dep, xml_dep, crypto_dep, dependency('libstrophe', version: '>= 0.12')]
xmpp_dep = declare_dependency(
  link_with: static_library(
    'xmpp',
    'program.c', 'xmpp/account.c', 'xmpp/dial.c', 'xmpp/disco.c', 'xmpp/room.c', 'xmpp/roster.c',
    'xmpp/session.c', 'xmpp/stanza.c', 'xmpp/wire.c',
    dependencies: xmpp_dependencies,
  ),
  dependencies: xmpp_dependencies,
)

# It links nothing of the plugin, which it loads at run time as any other client would.
parlour_chat = executable(
  'parlour-chat',
  'chat/actions.c', 'chat/chat.c', 'chat/conversation.c', 'chat/form.c', 'chat/inbox.c',
  'chat/login.c', 'chat/main.c', 'chat/menus.c', 'chat/people.c', 'chat/plugin.c',
  'chat/profile.c', 'chat/room-panel.c', 'chat/widgets.c', 'chat/window.c',
  dependencies: [xmpp_dep, gtk_dep, dependency('gmodule-no-export-2.0'), dependency('libsecret-1')],
  install: true,
)
