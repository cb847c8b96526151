core_sources += files(
  'practice-store.c',
  'practice.c',
)
