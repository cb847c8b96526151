shell_sources += files(
  'art.c',
  'banner.c',
  'replay/export.c',
  'figures.c',
  'latency.c',
  'message-bar.c',
  'panel.c',
  'replay/replay.c',
  'replay/stepper.c',
  'table-window.c',
  'table.c',
)

# Apart, because these need no display.
wording_dep = declare_dependency(
  link_with: static_library(
    'wording', 'replay/replay-file.c', 'wording.c', dependencies: [core_dep, file_dep],
  ),
  dependencies: [core_dep, file_dep],
)
