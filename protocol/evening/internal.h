/* Shared by the files of the state machine, and by nothing else. */
#pragma once

#include <string.h>

#include "protocol/attributes.h"
#include "protocol/evening/evening.h"
#include "protocol/evening/exchange.h"

/* What we hold and sign: evening.c. */
typedef struct {
    PrivateKey private_key;
    Signer *signer;
    PublicKey key;
    Ledger *ledger;
    Overview *overview; /* NULL while it is out of date */
    gint64 overview_date;
    Unstored unstored;
} Books;

/* Who else is here, and what we owe them: company.c. */
typedef struct {
    char *nick; /* ours; NULL outside the room */
    GPtrArray *companions;
    Exchange *exchange;
    GArray *unsent; /* of FactRef */
    gboolean is_busy;
    gboolean asks;
    gboolean is_catching_up;
    gint64 arrived_at;
    gint64 spoke_at;
    gint64 speak_at;
} Company;

/* Our part in a tournament: entrant.c. */
typedef struct {
    FactRef start;
    gint64 heard_at[TOURNAMENT_MOST];
    PublicKey ready_for; /* or zeros */
    gint64 offered_at;   /* EVENING_NEVER unless an offer waits for us */
    gint64 call_at;
    guint next_missing;
    gboolean is_accused; /* of absence, to our face */
    gint64 deadline;
} Entrance;

struct Evening {
    char *room;
    gint64 now;
    gint64 date;
    Books books;
    Company company;
    Entrance entrance;
};

static inline gboolean key_is_set(const PublicKey *key)
{
    return !SAME_BYTES(key, &(PublicKey){0});
}

/* evening.c */
/* Signs, keeps and announces a fact. Takes `element` over. */
FactRef books_sign(Evening *evening, XmlNode *element, gint64 date);
/* A date by which a new fact outdates `earlier`, which may be NULL. */
gint64 books_date_after(const Evening *evening, const Fact *earlier);
/* Keeps the good facts among the children. With an `author`, only that key's. */
void books_take(Evening *evening, const XmlNode *message, const PublicKey *author);

/* company.c */
void company_init(Company *company, const Ledger *ledger);
void company_clear(Company *company);
const Companion *company_find(const Company *company, const char *nick);
void company_announce(Evening *evening, const FactRef *ref);
void company_speak_by(Evening *evening, gint64 time);
void company_act(Evening *evening);

/* entrant.c */
void entrant_reset(Evening *evening);
void entrant_hear(Evening *evening, const PublicKey *key);
void entrant_note_fact(Evening *evening, const Fact *fact, gboolean is_first_hand);
/* The running tournament in which this duel would count, or NULL. */
const Tournament *entrant_tournament_for(Evening *evening, const OwnDuel *duel,
                                         const PublicKey *opponent);
/* The nick of one of the players whose program is not here, each in turn; or NULL. */
const char *entrant_name_missing(Evening *evening);
void entrant_act(Evening *evening);
