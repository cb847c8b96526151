dealing_dep = declare_dependency(
  link_with: static_library(
    'dealing', 'chain.c', 'count.c', 'deal.c', 'field.c', 'record.c', 'sweep.c',
    dependencies: [text_dep, crypto_dep],
  ),
  dependencies: [text_dep, crypto_dep],
)
