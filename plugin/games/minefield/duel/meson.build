minefield_sources += files(
  'card.c',
  'chat-panel.c',
  'countdown.c',
  'duel-messages.c',
  'duel-window.c',
  'invitation-list.c',
  'match-windows.c',
  'standing.c',
  'waiting-window.c',
  'watch-window.c',
)
