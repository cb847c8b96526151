# One line a target: NAME is fuzz-NAME.c, with its seeds in seeds/NAME/. 'sources' is optional.
fuzz_targets = {}
fuzz_targets += {'address': {'dependencies': [xmpp_dep]}}
fuzz_targets += {'bmp': {'dependencies': [picture_files_dep]}}
fuzz_targets += {'frame': {'dependencies': [channel_dep]}}
fuzz_targets += {'duel': {'dependencies': [driver_dep]}}
fuzz_targets += {'duel-state': {'dependencies': [driver_dep]}}
fuzz_targets += {'evening': {'dependencies': [protocol_dep, registered_dep]}}
fuzz_targets += {'guest': {'dependencies': [core_dep, driver_dep]}}
fuzz_targets += {'mastermind-save': {'dependencies': [mastermind_files_dep]}}
fuzz_targets += {'puzzle-album': {'dependencies': [puzzle_rules_dep]}}
fuzz_targets += {'record': {'dependencies': [registered_dep]}}
fuzz_targets += {'triage': {'dependencies': [bridge_parts_dep]}}
fuzz_targets += {'stored-games': {
  'dependencies': [core_dep, mastermind_files_dep, registered_dep, puzzle_files_dep],
}}
fuzz_targets += {'web': {'dependencies': [web_dep]}}
fuzz_targets += {'xml-round-trip': {'dependencies': [xml_dep]}}

foreach name, target : fuzz_targets
  sources = ['fuzz-' + name + '.c', target.get('sources', [])]
  # libFuzzer has no C header to declare its entry point.
  options = {'dependencies': target['dependencies'], 'c_args': '-Wno-missing-prototypes'}
  if get_option('fuzzing')
    fuzzer = executable('fuzz-' + name, sources, link_args: '-fsanitize=fuzzer', kwargs: options)
    test(
      'fuzz-' + name, find_program('run-briefly'),
      args: [fuzzer, meson.current_source_dir() / 'seeds' / name], suite: 'fuzz', timeout: 300,
    )
  else
    # Compiled all the same, so that a changed interface shows at once.
    static_library('fuzz-' + name, sources, kwargs: options)
  endif
endforeach
