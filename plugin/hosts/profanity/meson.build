# parlour.c keeps default visibility: Profanity's own copies of the variables that profapi.h
# defines must take the place of ours.
folder = get_option('profanity_plugindir')
shared_module(
  'parlour', 'parlour.c',
  c_args: '-Wno-missing-prototypes',
  link_with: static_library(
    'profanity-parts', 'subscriptions.c', 'ticker.c',
    dependencies: xml_dep, gnu_symbol_visibility: 'hidden',
  ),
  dependencies: [libparlour_dep, xml_dep, dependency('threads')],
  install_dir: folder != '' ? folder : library_folder / 'profanity/plugins',
  kwargs: adapter_options,
)
