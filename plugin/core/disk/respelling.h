/* Version 0.1.0 named its files after lower-cased addresses, where we now prepare them. */
#pragma once

/* Moves the account's open duels to the names that their addresses have now. */
void respelling_move_duels(const char *account);
