# Both need a display, so tests/e2e/shell/test_small_screens.py runs them.
misfits = shared_library('misfits', 'misfits.c', dependencies: [gtk_dep, dependency('dl')])
executable(
  'all-windows', 'all-windows.c', 'tour.c',
  link_with: misfits,
  dependencies: [world_dep, shell_dep, game_deps],
)
