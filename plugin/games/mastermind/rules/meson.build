# No GTK, no files and no clock.
sources = files(
  'code.c',
  'game.c',
  'hint.c',
  'share.c',
  'solver.c',
  'stats.c',
  'symmetry.c',
)
mastermind_rules_dep = declare_dependency(
  link_with: static_library(
    'mastermind-rules', sources,
    dependencies: [glib_dep, math_dep],
  ),
  dependencies: [glib_dep, math_dep],
)

executable('make-book', 'make-book.c', dependencies: mastermind_rules_dep)
