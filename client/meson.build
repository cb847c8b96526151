xmpp_dependencies = [
  gio_dep, xml_dep, settings_dep, leave_dep, crypto_dep,
  dependency('libstrophe', version: '>= 0.12'),
]
xmpp_dep = declare_dependency(
  link_with: static_library(
    'xmpp',
    'program.c', 'xmpp/catch-up.c', 'xmpp/contacts.c', 'xmpp/credentials.c', 'xmpp/dial.c',
    'xmpp/disco.c', 'xmpp/outbox.c', 'xmpp/reception.c', 'xmpp/room.c', 'xmpp/sasl.c',
    'xmpp/session.c', 'xmpp/stanza.c', 'xmpp/targets.c', 'xmpp/wire.c',
    dependencies: xmpp_dependencies,
  ),
  dependencies: xmpp_dependencies,
)

# It links neither the bridge nor the duels: it loads the plugin as any other client would.
parlour_chat = executable(
  'parlour-chat',
  'chat/actions.c', 'chat/chat.c', 'chat/host.c', 'chat/inbox.c', 'chat/main.c', 'chat/menus.c',
  'chat/parting.c', 'chat/plugin.c', 'chat/profile.c', 'chat/room-keyring.c', 'chat/sending.c',
  'chat/unread.c',
  'chat/ui/conversation.c', 'chat/ui/form.c', 'chat/ui/login.c', 'chat/ui/people.c',
  'chat/ui/room-panel.c', 'chat/ui/style.c', 'chat/ui/window.c',
  dependencies: [
    xmpp_dep, theme_dep, widgets_dep,
    dependency('gmodule-no-export-2.0'), dependency('libsecret-1'),
  ],
  install: true,
)

subdir('bot/web')
bot_dependencies = [xmpp_dep, core_dep, archive_reader_dep, board_picture_dep, web_dep, math_dep]
bot_dep = declare_dependency(
  link_with: static_library(
    'bot',
    'bot/service/avatar.c', 'bot/behaviour.c', 'bot/bot-chat.c', 'bot/bot-games.c', 'bot/service/bot-home.c',
    'bot/bot-rooms.c', 'bot/bot-session.c', 'bot/challenger.c', 'bot/service/config-file.c',
    'bot/room/evening-player.c', 'bot/options.c', 'bot/service/profile.c', 'bot/report.c',
    'bot/siblings.c', 'bot/room/stand-in.c', 'bot/room/stand-in-file.c',
    'bot/room/stand-in-list.c', 'bot/core-link.c', 'bot/room/usher.c',
    'bot/service/game-log.c', 'bot/inviting.c', 'bot/answer-limit.c', 'bot/room/watch-chat.c',
    'bot/ladder/club.c', 'bot/ladder/glicko.c', 'bot/ladder/ladder-chat.c',
    'bot/ladder/ladder-pages.c', 'bot/ladder/ladder-words.c', 'bot/ladder/ladder.c',
    'bot/ladder/scorer.c',
    dependencies: bot_dependencies,
  ),
  dependencies: bot_dependencies,
)

parlour_bot = executable(
  'parlour-bot', 'bot/main.c', dependencies: [bot_dep, all_rules_dep], install: true,
)
