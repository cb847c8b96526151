minefield_sources += files(
  'card.c',
  'countdown.c',
  'duel-messages.c',
  'duel-window.c',
  'gallery-window.c',
  'invitation-list.c',
  'match-windows.c',
  'waiting-window.c',
  'watch-window.c',
)
