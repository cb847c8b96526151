/* Shared by the files of the state machine, and by nothing else. */
#pragma once

#include <string.h>

#include "protocol/evening/evening.h"
#include "protocol/evening/exchange.h"
#include "protocol/game/attributes.h"

/* What we hold and sign: fact-store.c. */
typedef struct {
    PrivateKey private_key;
    Signer *signer;
    PublicKey key;
    Ledger *ledger;
    Overview *overview; /* NULL while it is out of date */
    gint64 overview_date;
    Unstored unstored;
} FactStore;

/* Who else is here, and what we owe them: attendance.c. */
typedef struct {
    char *nick; /* ours; NULL outside the room */
    GPtrArray *companions;
    Exchange *exchange;
    GArray *unsent; /* of FactRef */
    gboolean is_busy;
    gboolean asks;
    gboolean is_catching_up;
    gboolean knows_present; /* what is still to come is earlier results */
    gboolean owes_digest;
    gint64 arrived_at;
    gint64 spoke_at;
    gint64 speak_at;
} Attendance;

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

/* Telling the room how our tournament ended: herald.c. */
typedef struct {
    FactRef start; /* of one that we saw running and that nobody has told of, or zeros */
    gint64 due;
    gboolean is_ours; /* we have signed that we tell it */
} Herald;

struct Evening {
    char *room;
    const char *level; /* as in a Companion */
    gint64 now;
    gint64 date;
    FactStore store;
    Attendance attendance;
    Entrance entrance;
    Herald herald;
};

static inline gboolean key_is_set(const PublicKey *key)
{
    return !SAME_BYTES(key, &(PublicKey){0});
}

/* fact-store.c */
/* Signs, keeps and announces a fact. Takes `element` over. */
FactRef fact_store_sign(Evening *evening, XmlNode *element, gint64 date);
/* A date by which a new fact outdates `earlier`, which may be NULL. */
gint64 fact_store_date_after(const Evening *evening, const Fact *earlier);
void fact_store_note_change(Evening *evening, Unstored unstored);

/* attendance.c */
void attendance_init(Attendance *attendance, const Ledger *ledger);
void attendance_clear(Attendance *attendance);
const Companion *attendance_find(const Attendance *attendance, const char *nick);
void attendance_announce(Evening *evening, const FactRef *ref);
void attendance_speak_by(Evening *evening, gint64 time);
void attendance_act(Evening *evening);

/* herald.c */
void herald_act(Evening *evening);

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
