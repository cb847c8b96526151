unit_tests += {'avatar-file': {
  'sources': files('test-avatar-file.c'), 'dependencies': [avatar_file_dep],
}}
