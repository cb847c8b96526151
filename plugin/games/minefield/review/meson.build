minefield_sources += files(
  'review-window.c',
  'score-graph.c',
)
