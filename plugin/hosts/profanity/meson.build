# parlour.c keeps default visibility: Profanity's own copies of the variables that profapi.h
# defines must take the place of ours.
profanity_adapter_dep = declare_dependency(
  sources: files('parlour.c'),
  compile_args: '-Wno-missing-prototypes',
  link_with: static_library(
    'profanity-parts', 'new-line.c', 'outgoing.c', 'subscriptions.c', 'ticker.c',
    dependencies: xml_dep, gnu_symbol_visibility: 'hidden',
  ),
  dependencies: [xml_dep, dependency('threads')],
)
folder = get_option('profanity_plugindir')
shared_module(
  'parlour',
  dependencies: [profanity_adapter_dep, libparlour_dep],
  install_dir: folder != '' ? folder : library_folder / 'profanity/plugins',
  kwargs: adapter_options,
)
