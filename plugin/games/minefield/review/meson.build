# Apart, because it needs no display.
minefield_lessons_dep = declare_dependency(
  link_with: static_library(
    'minefield-lessons', 'lesson.c', 'replay-text.c', 'verdict-words.c',
    dependencies: minefield_narration_dep,
  ),
  dependencies: minefield_narration_dep,
)

minefield_sources += files(
  'chance-graph.c',
  'lesson-card.c',
  'retry-window.c',
  'review-window.c',
  'tally.c',
)
