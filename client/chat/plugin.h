/* Loads libparlour.so, and calls it through parlour.h alone. */
#pragma once

#include "client/xmpp/session.h"
#include "plugin/bridge/parlour.h"

typedef struct Plugin Plugin;

/* From beside the program, or from the file that PARLOUR_PLUGIN names. The library stays loaded.
 * With NULL, `complaint` is set to a sentence that says why. */
const ParlourApi *plugin_load(char **complaint);

/* Follows the session online and offline. With a NULL `api` it has no menu and takes nothing. */
Plugin *plugin_new(const ParlourApi *api, Session *session, const ParlourHost *host, void *data);
/* Ends the games, which may say their last lines. Every later call does nothing. */
void plugin_stop(Plugin *plugin);
void plugin_free(Plugin *plugin);
/* Whether the plugin took the stanza for itself. */
gboolean plugin_receive(Plugin *plugin, const XmlNode *stanza);
/* `message` is NULL for a copy. */
void plugin_hear(Plugin *plugin, ParlourPeerKind kind, const char *peer, const char *text,
                 const XmlNode *message);
void plugin_typed(Plugin *plugin, ParlourPeerKind kind, const char *peer, const char *text);
void plugin_said(Plugin *plugin, const char *id, gboolean has_left);
gboolean plugin_awaits_messages(Plugin *plugin);
const ParlourMenuEntry *plugin_menu_entry(Plugin *plugin, ParlourPeerKind kind, gsize index);
void plugin_run(Plugin *plugin, const char *action, ParlourPeerKind kind, const char *peer);
