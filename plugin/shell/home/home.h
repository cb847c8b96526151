/* The window of `parlour` alone: the games, and those played or still unfinished. */
#pragma once

/* A process has one. */
void home_present(void);
