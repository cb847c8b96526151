catalogue_files = []
foreach language : import('fs').read(meson.project_source_root() / 'po' / 'LINGUAS').split('\n')
  if language != '' and not language.startswith('#')
    catalogue_files += meson.project_source_root() / 'po' / language + '.po'
  endif
endforeach
embedded_catalogues = custom_target(
  input: catalogue_files, output: 'embedded-catalogues.c',
  command: [find_program('embed-catalogues.py'), '@INPUT@'], capture: true,
)

page_files = gnome.compile_resources(
  'page-files', 'page/page.gresource.xml', source_dir: 'page', c_name: 'page_files',
)

web_deps = [core_dep, dependency('libmicrohttpd', version: '>= 0.9.75'), dependency('json-glib-1.0')]
web_dep = declare_dependency(
  link_whole: static_library(
    'web',
    'catalogues.c', 'documents.c', 'http-server.c', 'live-pages.c', 'page-state.c', 'parsing.c',
    'web-site.c', embedded_catalogues, page_files,
    dependencies: web_deps,
  ),
  link_args: '-Wl,--wrap=g_dgettext,--wrap=g_dngettext,--wrap=g_dpgettext,--wrap=g_dpgettext2',
  dependencies: web_deps,
)
