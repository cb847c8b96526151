/* How a program that has missed facts gets them: it asks one occupant at a time, of those whose
 * digest it has never had itself. Times are milliseconds on a steady clock. */
#pragma once

#include "protocol/evening/ledger.h"

/* With its envelope, a stanza of facts then takes about a second of an account's sending rate. */
#define EXCHANGE_BATCH_BYTES 2600

typedef struct Exchange Exchange;

Exchange *exchange_new(const Ledger *ledger);
void exchange_free(Exchange *exchange);

/* To be called after each change of the ledger. */
void exchange_note_own_digest(Exchange *exchange);
/* `just_added` is how the same message changed our own digest. The occupant is asked at `when`,
 * unless we have the same by then. */
void exchange_note_digest(Exchange *exchange, const char *nick, guint64 digest, guint64 just_added,
                          gint64 when);
/* NULL forgets everyone. */
void exchange_forget(Exchange *exchange, const char *nick);

/* Our last question did not get through. */
void exchange_ask_again(Exchange *exchange, gint64 now);

void exchange_receive_fetch(Exchange *exchange, const char *nick, const XmlNode *fetch);
gboolean exchange_has_asked(const Exchange *exchange, const char *nick);
/* A part of the answer has come, and the ledger has taken so many of its facts. */
void exchange_note_answer(Exchange *exchange, const XmlNode *facts, guint new_facts, gint64 now);
/* Whether an answer has begun, and more of it follows. */
gboolean exchange_is_receiving(const Exchange *exchange);

/* Each gives NULL, or an element whose `to` is the nick that it is for. */
XmlNode *exchange_next_question(Exchange *exchange, gint64 now);
XmlNode *exchange_next_answer(Exchange *exchange);
gboolean exchange_has_answer(const Exchange *exchange);
/* When there may be a question; G_MAXINT64 if we lack nothing that we know of. */
gint64 exchange_deadline(const Exchange *exchange);
