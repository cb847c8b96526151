# Apart, because the bridge needs the parser and nothing else.
xml_dep = declare_dependency(
  link_with: static_library(
    'xml', 'xml.c', 'jid.c',
    dependencies: [glib_dep, expat_dep], gnu_symbol_visibility: 'hidden',
  ),
  dependencies: [glib_dep, expat_dep],
)

text_dep = declare_dependency(
  link_with: static_library(
    'text', 'text.c',
    dependencies: glib_dep, gnu_symbol_visibility: 'hidden',
  ),
  dependencies: glib_dep,
)

subdir('dealing')

protocol_deps = [xml_dep, dealing_dep, crypto_dep]
protocol_dep = declare_dependency(
  link_with: static_library(
    'protocol',
    'attributes.c', 'message.c', 'onlooker.c', 'outcome.c', 'signing.c', 'stanza.c',
    'duel/duel.c', 'duel/ending.c', 'duel/opening.c', 'duel/outbox.c', 'duel/play.c',
    'duel/saving.c',
    dependencies: protocol_deps,
  ),
  dependencies: protocol_deps,
)
