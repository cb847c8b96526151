subdir('dealing')

protocol_deps = [xml_dep, dealing_dep, crypto_dep]
protocol_dep = declare_dependency(
  link_with: static_library(
    'protocol',
    'attributes.c', 'message.c', 'onlooker.c', 'outcome.c', 'signing.c', 'stanza.c',
    'steady-clock.c', 'terms.c',
    'duel/duel.c', 'duel/ending.c', 'duel/opening.c', 'duel/outbox.c', 'duel/play.c',
    'duel/by-chat.c', 'duel/saving.c', 'duel/timing.c',
    'evening/attendance.c', 'evening/fact-store.c', 'evening/messages.c',
    'evening/entrant.c', 'evening/evening.c', 'evening/exchange.c',
    'evening/fact.c', 'evening/ledger.c', 'evening/results.c', 'evening/overview.c',
    'evening/tournament.c',
    dependencies: protocol_deps,
  ),
  dependencies: protocol_deps,
)
subdir('guest')
