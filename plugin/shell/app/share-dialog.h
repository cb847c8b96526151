/* A solo game's result as a few lines of text, to copy or to send through the chat client. */
#pragma once

#include "plugin/shell/game.h"

/* From now on results can be sent. */
void share_dialog_attach(Core *core);
/* Not yet shown. */
GtkWindow *share_dialog_new(const char *text);
