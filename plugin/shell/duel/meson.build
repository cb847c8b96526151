shell_sources += files(
  'card.c',
  'chat-panel.c',
  'core-windows.c',
  'countdown.c',
  'duel-messages.c',
  'duel-window.c',
  'invitation-list.c',
  'match-windows.c',
  'sentence-guard.c',
  'standing.c',
  'waiting-window.c',
  'watch-window.c',
)
