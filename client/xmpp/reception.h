/* Whether what is sent to the account's bare address comes to this client, which takes a priority
 * of 0. Messages that already wait on the server are left there for the everyday client.
 * Those that a lost connection swallowed are fetched again.
 *
 * Signals:
 *   "ready" (): after each log-in, once the server has taken the priority.
 */
#pragma once

#include "client/xmpp/session.h"

typedef enum {
    RECEPTION_ALWAYS,
    RECEPTION_WHEN_ALONE, /* while no everyday client of the account is online */
} ReceptionRule;

#define RECEPTION_TYPE (reception_get_type())
G_DECLARE_FINAL_TYPE(Reception, reception, PARLOUR, RECEPTION, GObject)

Reception *reception_new(Session *session, ReceptionRule rule);
/* With TRUE, the log-ins that follow do take the messages that wait. */
void reception_collect_waiting(Reception *reception, gboolean collects);
