find_program('lowdown')
custom_target(
  output: 'manual', depfile: 'manual.d',
  command: [find_program('make-html'), meson.current_source_dir(), '@OUTPUT@', '@DEPFILE@'],
  install: true, install_dir: get_option('datadir') / 'parlour',
)
