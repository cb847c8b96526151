# Apart, because the bridge decides with it whether to start the game process.
kept_dep = declare_dependency(
  link_with: static_library(
    'kept', 'kept.c', dependencies: xml_dep, gnu_symbol_visibility: 'hidden',
  ),
  dependencies: xml_dep,
)
