mastermind_sources += files('race-board.c', 'race-game.c', 'race-review.c')
