# Apart, because it needs no display.
minefield_cell_typing = files('cell-typing.c')

minefield_sources += minefield_cell_typing + files(
  'card.c',
  'chat-panel.c',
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
