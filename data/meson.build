datadir = get_option('datadir')
translated = {'po_dir': meson.project_source_root() / 'po', 'args': ['--check'], 'install': true}

foreach name : ['', '-chat', '-four', '-mastermind', '-puzzle', '-replay']
  entry = 'parlour' + name + '.desktop'
  i18n.merge_file(
    # With the full path, because a prefix such as ~/.local need not be in the desktop's PATH.
    input: configure_file(
      input: 'applications' / entry + '.in', output: entry + '.in',
      configuration: {'bindir': get_option('prefix') / get_option('bindir')},
    ),
    output: entry, type: 'desktop', install_dir: datadir / 'applications', kwargs: translated,
  )
endforeach

i18n.merge_file(
  input: 'org.parlour.Parlour.metainfo.xml.in', output: '@BASENAME@',
  install_dir: datadir / 'metainfo', kwargs: translated,
)
i18n.merge_file(
  input: 'parlour-mime.xml.in', output: 'parlour.xml',
  install_dir: datadir / 'mime/packages', kwargs: translated,
)

install_data('icons/parlour.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data('icons/parlour-symbolic.svg', install_dir: datadir / 'icons/hicolor/symbolic/apps')

install_man('man/parlour.6')
login_options = import('fs').read('man/login-options.roff').strip()
foreach page : ['parlour-bot.6', 'parlour-chat.6']
  install_man(
    configure_file(
      input: 'man' / page + '.in', output: page, configuration: {'login_options': login_options},
    ),
  )
endforeach

meson.add_install_script('refresh-caches', datadir)
