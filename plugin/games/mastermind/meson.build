# Rules, hints and formats: no GTK, no files.
mastermind_rules_dep = declare_dependency(
  link_with: static_library(
    'mastermind-rules',
    'code.c', 'game.c', 'hint.c', 'save.c', 'share.c', 'solver.c', 'stats.c', 'symmetry.c',
    dependencies: [glib_dep, math_dep, text_dep],
  ),
  dependencies: [glib_dep, math_dep, text_dep],
)

executable('make-book', 'make-book.c', dependencies: mastermind_rules_dep)

game_deps += declare_dependency(
  link_with: static_library(
    'mastermind',
    'board.c', 'dialogs.c', 'files.c', 'mastermind.c', 'options.c', 'palette.c', 'pegs.c',
    'scene.c', 'window.c', 'words.c',
    dependencies: [shell_dep, mastermind_rules_dep],
  ),
  dependencies: [shell_dep, mastermind_rules_dep],
)
