foreach name : ['deal', 'strength']
  executable(
    'bench-' + name, 'bench-' + name + '.c',
    dependencies: [minefield_engine_dep, dealing_fixtures_dep],
  )
endforeach
executable('empty-window', 'empty-window.c', dependencies: gtk_dep)
