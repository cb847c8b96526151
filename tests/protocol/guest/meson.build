unit_tests += {'guest-input': {
  'sources': files('test-input.c'), 'dependencies': [guest_input_dep],
}}
