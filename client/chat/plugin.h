/* Loads libparlour.so, and hosts it through parlour.h alone. */
#pragma once

#include "client/chat/chat.h"

/* From beside the program, or from the file that PARLOUR_PLUGIN names. The library stays loaded.
 * With NULL, `complaint` is set to a sentence that says why. */
const ParlourApi *plugin_load(char **complaint);

/* Each of the rest does nothing while the chat has no plugin. */
void plugin_attach(Chat *chat);
void plugin_detach(Chat *chat);
void plugin_set_online(Chat *chat, gboolean online);
/* Whether the plugin took the stanza for itself. */
gboolean plugin_receive(Chat *chat, const XmlNode *stanza);
const ParlourMenuEntry *plugin_menu_entry(Chat *chat, ParlourPeerKind kind, gsize index);
void plugin_run(Chat *chat, const char *action, ParlourPeerKind kind, const char *peer);
