/* Whom a bot has invited for somebody else, so that it writes to nobody twice unanswered. An
 * invitee is a bare address or an occupant. */
#pragma once

#include <glib.h>

/* How long somebody who was not taken up waits before asking the same person again. */
#define INVITEE_REST_TIME ((gint64)24 * 3600 * 1000)

typedef enum {
    INVITEE_FREE,
    INVITEE_SILENT,  /* since the last invitation, whoever made it */
    INVITEE_RESTING, /* from this inviter */
} InviteeStanding;

InviteeStanding invitee_list_find(const char *account, const char *invitee, const char *inviter);
/* FALSE if it cannot be stored. */
gboolean invitee_list_add(const char *account, const char *invitee, const char *inviter);
/* After any line of theirs. */
void invitee_list_note_line(const char *account, const char *invitee);
/* Once they have accepted. */
void invitee_list_forget(const char *account, const char *invitee);
