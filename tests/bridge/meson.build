# The tests open the real library with dlopen(); naming it here only has it built first.
fake_host_dep = declare_dependency(
  link_with: [
    static_library('fake-host', 'fake-child.c', 'fake-host.c', dependencies: bridge_dependencies),
    bridge_parts,
  ],
  sources: custom_target(
    output: 'libparlour-built.h', input: libparlour, command: ['touch', '@OUTPUT@'],
  ),
  dependencies: bridge_dependencies,
)
foreach name : ['copies', 'process', 'stanzas', 'talk']
  unit_tests += {'bridge-' + name: {'sources': files(f'test-@name@.c'), 'dependencies': [fake_host_dep]}}
endforeach

if has_profanity
  unit_tests += {
    'profanity-lines': {
      'sources': files('test-profanity-lines.c'), 'dependencies': [profanity_adapter_dep],
    },
  }
endif
