/* The last lines of one of the host's conversations, and a way to add to it.
 *
 * Signals:
 *   "line" (const ChatLine *): one more, from either side. Those from before the transcript was
 *   opened come in this way too, just afterwards.
 */
#pragma once

#include "plugin/core/account.h"

#define TRANSCRIPT_MAX_LINES 50

#define TRANSCRIPT_TYPE (transcript_get_type())
G_DECLARE_FINAL_TYPE(Transcript, transcript, PARLOUR, TRANSCRIPT, GObject)

/* A new reference, or NULL if the host does not tell what is said. */
Transcript *transcript_open(Account *account, PeerKind kind, const char *peer);
/* Of ChatLine, oldest first. */
const GPtrArray *transcript_lines(Transcript *transcript);
/* As if typed in the host. It comes back as a line. FALSE while offline. */
gboolean transcript_send(Transcript *transcript, const char *text);
/* The player has its last line before their eyes, so the host need not show it as unread. */
void transcript_mark_read(Transcript *transcript);
