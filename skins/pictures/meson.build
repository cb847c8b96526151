puzzle_pictures = gnome.compile_resources(
  'puzzle-pictures', 'pictures.gresource.xml',
  c_name: 'puzzle_pictures',
)

# For authors to start from.
install_data('tour.puzzle', install_dir: get_option('datadir') / 'parlour' / 'albums')
