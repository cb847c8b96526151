shell_sources += files(
  'art.c',
  'banner.c',
  'export.c',
  'figures.c',
  'latency.c',
  'message-bar.c',
  'panel.c',
  'table-window.c',
  'table.c',
)

# Apart, because it needs no display.
wording_dep = declare_dependency(
  link_with: static_library('wording', 'wording.c', dependencies: core_dep),
  dependencies: core_dep,
)
