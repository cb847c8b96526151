# No display.
sources = files(
  'files.c',
  'results.c',
  'save.c',
  'tries.c',
)
mastermind_files_dep = declare_dependency(
  link_with: static_library(
    'mastermind-files', sources,
    dependencies: [mastermind_rules_dep, settings_dep],
  ),
  dependencies: [mastermind_rules_dep, settings_dep],
)
