unit_tests += {
  'bmp': {'sources': files('test-bmp.c'), 'dependencies': [picture_files_dep]},
  'keystore': {'sources': files('test-keystore.c'), 'dependencies': [settings_dep]},
  'settings': {'sources': files('test-settings.c'), 'dependencies': [settings_dep]},
  'skins': {
    'sources': files('test-skins.c'), 'dependencies': [gio_dep, picture_files_dep, skins_dep],
  },
}
