# Hosts load copies of an adapter and links to it, so the library is sought at its full path.
library_folder = get_option('prefix') / get_option('libdir')
adapter_options = {
  'name_prefix': '',
  'install': true,
  'build_rpath': meson.project_build_root() / 'plugin/bridge',
  'install_rpath': get_option('prefix') == '/usr' ? '' : library_folder,
}

pidgin_dep = dependency(
  'pidgin', version: ['>= 2.10', '< 3'], include_type: 'system', required: get_option('pidgin'),
)
if pidgin_dep.found()
  subdir('pidgin')
endif

has_profanity = cc.has_header('profapi.h', required: get_option('profanity'))
if has_profanity
  subdir('profanity')
endif

has_gajim = get_option('gajim').allowed()
if has_gajim
  subdir('gajim/parlour')
endif

summary(
  {'Gajim': has_gajim, 'Pidgin': pidgin_dep.found(), 'Profanity': has_profanity},
  section: 'Adapters', bool_yn: true,
)
