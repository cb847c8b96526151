# Apart, because the bridge tells with it whose lines the game process needs.
guest_list_deps = [duel_folders_dep, settings_dep]
guest_list_dep = declare_dependency(
  link_with: static_library(
    'guest-list', 'guest-list.c', 'dialogue/typing.c', 'dialogue/words.c',
    dependencies: guest_list_deps, gnu_symbol_visibility: 'hidden',
  ),
  dependencies: guest_list_deps,
)

http_module = shared_module(
  'http', 'sending/http.c',
  name_prefix: '', dependencies: [gio_dep, dependency('libsoup-3.0')],
  install: true, install_dir: get_option('libdir') / 'parlour',
)

core_sources += files(
  'dialogue/board-text.c',
  'chat-seat.c',
  'sending/delivery-log.c',
  'dialogue/dialogue.c',
  'guest-router.c',
  'dialogue/heard-log.c',
  'dialogue/hearing.c',
  'identity.c',
  'input.c',
  'invitation.c',
  'invitee-list.c',
  'dialogue/narration.c',
  'private-table.c',
  'sending/remark-sender.c',
  'room-table.c',
  'router-hints.c',
  'router-starts.c',
  'dialogue/stall.c',
  'dialogue/telling.c',
  'sending/upload-budget.c',
  'sending/uploader.c',
)
