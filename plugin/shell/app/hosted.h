/* `parlour --hosted`: the game process of one chat client, at the other end of its bridge. */
#pragma once

/* Serves the bridge until it lets go or goes away. Returns the exit status; solo games may still
 * be open then. */
int hosted_run(void);
