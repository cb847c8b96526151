mastermind_sources = files('mastermind.c')
subdir('rules')
subdir('files')
subdir('ui')

mastermind_deps = [shell_dep, mastermind_files_dep]
game_deps += declare_dependency(
  link_with: static_library('mastermind', mastermind_sources, dependencies: mastermind_deps),
  dependencies: mastermind_deps,
)
