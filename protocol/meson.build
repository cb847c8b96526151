subdir('game')

protocol_dep = declare_dependency(
  link_with: static_library(
    'protocol',
    'message.c', 'onlooker.c', 'signing.c', 'stanza.c', 'steady-clock.c',
    'duel/duel.c', 'duel/ending.c', 'duel/local.c', 'duel/opening.c', 'duel/outbox.c',
    'duel/play.c', 'duel/boot.c', 'duel/saving.c', 'duel/state.c', 'duel/timing.c',
    'evening/attendance.c', 'evening/fact-store.c', 'evening/messages.c',
    'evening/entrant.c', 'evening/evening.c', 'evening/exchange.c',
    'evening/fact.c', 'evening/ledger.c', 'evening/results.c', 'evening/overview.c',
    'evening/tournament.c', 'evening/dealt-table.c', 'evening/herald.c',
    dependencies: game_dep,
  ),
  dependencies: game_dep,
)
