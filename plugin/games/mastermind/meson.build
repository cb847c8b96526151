# Rules, hints and formats: no GTK, no files.
mastermind_rules_dep = declare_dependency(
  link_with: static_library(
    'mastermind-rules',
    'code.c', 'game.c', 'hint.c', 'save.c', 'share.c', 'solver.c', 'stats.c', 'symmetry.c',
    dependencies: [glib_dep, math_dep, text_dep],
  ),
  dependencies: [glib_dep, math_dep, text_dep],
)

# No display.
mastermind_files_deps = [mastermind_rules_dep, settings_dep]
mastermind_files_dep = declare_dependency(
  link_with: static_library('mastermind-files', 'files.c', dependencies: mastermind_files_deps),
  dependencies: mastermind_files_deps,
)

executable('make-book', 'make-book.c', dependencies: mastermind_rules_dep)

game_deps += declare_dependency(
  link_with: static_library(
    'mastermind',
    'board.c', 'dialogs.c', 'mastermind.c', 'options.c', 'palette.c', 'pegs.c',
    'scene.c', 'window.c', 'words.c',
    dependencies: [shell_dep, mastermind_files_dep],
  ),
  dependencies: [shell_dep, mastermind_files_dep],
)
