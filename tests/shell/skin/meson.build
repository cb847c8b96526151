unit_tests += {'bmp': {
  'sources': files('test-bmp.c'), 'dependencies': [picture_files_dep],
}}
unit_tests += {'skins': {
  'sources': files('test-skins.c'), 'dependencies': [gio_dep, picture_files_dep, skins_dep],
}}
