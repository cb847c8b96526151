project(
  'parlour', 'c',
  version: '0.3.0',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
gnome = import('gnome')
i18n = import('i18n')

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGETTEXT_PACKAGE="parlour"',
  '-DG_LOG_DOMAIN="parlour"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  # Callbacks take the parameters that their signal gives them.
  '-Wno-unused-parameter',
  cc.get_supported_arguments(
    '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wformat=2', '-Wvla',
  ),
  language: 'c',
)

if get_option('fuzzing')
  add_project_arguments('-fsanitize=fuzzer-no-link', '-Wno-unused-variable', language: 'c')
endif

config = configuration_data()
config.set_quoted('PARLOUR_VERSION', meson.project_version())
foreach folder : ['bindir', 'libdir', 'datadir', 'localedir']
  config.set_quoted('PARLOUR_' + folder.to_upper(), get_option('prefix') / get_option(folder))
endforeach
configure_file(output: 'config.h', configuration: config)

root_include = include_directories('.')
glib_dep = declare_dependency(
  dependencies: dependency('glib-2.0', version: '>= 2.74'),
  include_directories: root_include,
)
gio_dep = declare_dependency(dependencies: [glib_dep, dependency('gio-unix-2.0')])
gtk_dep = declare_dependency(dependencies: [gio_dep, dependency('gtk+-3.0', version: '>= 3.24')])
crypto_dep = dependency('libcrypto', version: '>= 3.0')
expat_dep = dependency('expat')
math_dep = cc.find_library('m', required: false)

# Each folder may use only those above it.
subdir('base')
subdir('protocol')
subdir('skins')
subdir('plugin/core')
subdir('plugin/bridge')
subdir('plugin/hosts')
subdir('plugin/shell')
subdir('plugin/games')
subdir('client')
subdir('data')
subdir('docs')
subdir('po')
if get_option('tests')
  subdir('tests')
endif
