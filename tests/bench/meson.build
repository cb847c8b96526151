foreach name : ['deal', 'strength']
  executable(
    'bench-' + name, 'bench-' + name + '.c',
    dependencies: [minefield_engine_dep, dealing_fixtures_dep],
  )
endforeach
executable('empty-window', 'empty-window.c', dependencies: gtk_dep)

# Its guess counts are exact, so it is also the test of what the hints promise.
test(
  'mastermind-all-codes',
  executable('bench-mastermind', 'bench-mastermind.c', dependencies: mastermind_rules_dep),
  args: '--check', timeout: 600,
)
