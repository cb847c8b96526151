# Apart, because the bridge tells with it which lines are a guest's play.
guest_input_dep = declare_dependency(
  link_with: static_library(
    'guest-input', 'input.c',
    dependencies: glib_dep, gnu_symbol_visibility: 'hidden',
  ),
  dependencies: glib_dep,
)

guest_deps = [guest_input_dep, protocol_dep]
guest_dep = declare_dependency(
  link_with: static_library(
    'guest', 'board.c', 'dialogue.c', 'narration.c',
    dependencies: guest_deps,
  ),
  dependencies: guest_deps,
)
