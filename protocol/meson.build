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
