# GLib test programs: name -> {'sources': files, 'dependencies': list}.
unit_tests = {}
registered_dep = declare_dependency(
  link_whole: static_library('registered', 'games/registered.c', dependencies: all_rules_dep),
  dependencies: all_rules_dep,
)
subdir('base')
subdir('games/minefield')
subdir('games/four')
subdir('protocol')
subdir('core')
subdir('bridge')
subdir('shell/desktop')
subdir('shell/fit')
subdir('shell/people')
subdir('shell/skin')
subdir('games/mastermind')
subdir('games/puzzle')
subdir('client')

test_env = {
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'LC_ALL': 'C.UTF-8',
  'LSAN_OPTIONS': 'suppressions=' + meson.current_source_dir() / 'not-leaks.txt',
}
foreach name, unit : unit_tests
  program = executable('test-' + name, unit['sources'], dependencies: unit['dependencies'])
  # The plain build plays all of its games, and the sanitizers make each one slow.
  fewer = name == 'simulation' and get_option('b_sanitize') != 'none' ? {'PARLOUR_GAMES': '100'} : {}
  test(name, program, env: test_env + fewer, protocol: 'tap', timeout: 300)
endforeach

subdir('fuzz')
subdir('bench')
