# No GTK, no files and no clock.
puzzle_rules_dep = declare_dependency(
  link_with: static_library(
    'puzzle-rules',
    'album.c', 'album-read.c', 'board.c', 'cycle.c', 'level.c', 'looks.c', 'play.c', 'presets.c',
    dependencies: [glib_dep, math_dep],
  ),
  dependencies: [glib_dep, math_dep],
)

# No display.
puzzle_files_deps = [puzzle_rules_dep, picture_files_dep, settings_dep]
puzzle_files_dep = declare_dependency(
  link_with: static_library(
    'puzzle-files', 'album-file.c', 'picture.c', 'source.c', 'store.c', puzzle_pictures,
    dependencies: puzzle_files_deps,
  ),
  dependencies: puzzle_files_deps,
)

game_deps += declare_dependency(
  link_with: static_library(
    'puzzle',
    'actions.c', 'chooser.c', 'editor.c', 'field.c', 'import.c', 'offer.c', 'prepare.c',
    'puzzle.c', 'result.c', 'scene.c', 'view.c', 'widgets.c', 'window.c', 'words.c',
    dependencies: [shell_dep, puzzle_files_dep],
  ),
  dependencies: [shell_dep, puzzle_files_dep],
)
