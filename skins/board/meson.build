board_picture_deps = [game_dep, gio_dep, skins_dep, dependency('pangocairo'), dependency('libpng')]
board_picture_dep = declare_dependency(
  link_with: static_library(
    'board-picture', 'picture.c', 'small-png.c',
    dependencies: board_picture_deps,
  ),
  dependencies: board_picture_deps,
)
