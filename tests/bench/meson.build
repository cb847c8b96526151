foreach name : ['deal', 'review', 'strength']
  executable(
    'bench-' + name, 'bench-' + name + '.c',
    dependencies: [minefield_engine_dep, dealing_fixtures_dep],
  )
endforeach
executable('bench-four', 'bench-four.c', dependencies: four_rules_dep)
executable('empty-window', 'empty-window.c', dependencies: gtk_dep)
executable('many-games', 'many-games.c', dependencies: [world_dep, game_deps])
executable('many-links', 'many-links.c', dependencies: [core_dep, all_rules_dep])

bench_mastermind = executable(
  'bench-mastermind', 'bench-mastermind.c', dependencies: mastermind_rules_dep,
)
# Its guess counts are exact, so it also tests what the hints promise. Sanitized, it is too slow.
if get_option('b_sanitize') == 'none'
  test('mastermind-all-codes', bench_mastermind, args: '--check', timeout: 600)
endif
