/* Chooses whom to challenge, to which game and on which terms. Nothing is sent until then. */
#pragma once

void challenge_dialog_present(void);
/* With that peer alone. `account` may be NULL for whichever knows them, and so may `name`. */
void challenge_dialog_present_for(const char *account, const char *peer, const char *name);
