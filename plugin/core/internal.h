/* Shared by the files of the core, and by nothing else. */
#pragma once

#include <glib/gi18n-lib.h>
#include <string.h>

#include "base/jid.h"
#include "plugin/core/alarm.h"
#include "plugin/core/clock.h"
#include "plugin/core/core.h"
#include "plugin/core/disk/store.h"
#include "plugin/core/match/dealer.h"
#include "plugin/core/pacer.h"
#include "plugin/core/presence.h"
#include "protocol/duel/duel.h"

struct _Core {
    GObject parent;
    const CoreHost *host;
    void *host_data;
    GHashTable *accounts; /* bare address -> Account */
    char *player_name;
    Inviters inviters;
    guint match_limit;
    gboolean no_display;
    gsize state_limit;
    guint activity; /* as last announced */
};

typedef struct {
    Core *core;
    char *address; /* bare */
    char *nickname;
    gboolean online;
    Roster *roster;
    Pacer *pacer;
    GPtrArray *matches;   /* owned */
    GPtrArray *galleries; /* each removes itself */
    GPtrArray *watches;   /* likewise */
    guint turn;           /* which match sends first when the pacer lets us */
    GHashTable *inviters; /* sender -> invitations since `inviters_since` */
    gint64 inviters_since;
    GHashTable *reported; /* ids of files that the player has been told about */
} Account;

/* Where a stanza came from, and how. */
typedef struct {
    const char *from;
    Route route;
    gboolean from_contact;
} Origin;

/* What onlookers have asked a player for. */
typedef struct {
    gboolean wanted;
    gint64 allowed_at;
} Request;

struct _Match {
    GObject parent;
    Account *account; /* NULL once the core has let go of it */
    Duel *duel;
    Store *store;
    Dealer *dealer;
    Alarm *alarm;

    /* Stored with the duel. */
    char *counterpart; /* bare: the contact, or the room */
    char *address;     /* the peer's device or nick, once known */
    gboolean in_room;
    gboolean sees_presence;
    gboolean public_allowed;
    gboolean parked;
    gboolean start_announced;
    gboolean end_announced;
    gboolean end_noted;

    gboolean is_foreign; /* another client on this machine accepted too, and has the file */
    gboolean needs_storing;
    gint64 store_at;
    char *storage_error;
    Outcome recorded; /* as last written to the history */
    guint recorded_clicks;

    char *label;
    GHashTable *called; /* address -> CLOSE_NONE while it rings, or why it declined */
    gint64 called_at;
    gboolean has_rung;
    gboolean has_probed;
    gint64 silent_at; /* when an unheard peer becomes worth a word */
    Request listing;
    Request snapshot;

    gboolean presented;
    gboolean wants_presenting;
    gboolean asked_for;
    gint64 lingers_until;
    gboolean pumping;
    gboolean pump_again;
    MatchView view; /* its strings are interned */
};

/* core.c */
void core_present(Core *core, Match *match);
void core_report(Core *core, const char *problem);
void core_check_activity(Core *core);

/* account.c */
Account *account_new(Core *core, const char *address);
void account_free(Account *account);
void account_set_online(Account *account, gboolean online);
void account_receive(Account *account, const char *text, gboolean from_contact);
void account_send(Account *account, const XmlNode *payload, Route route, const char *to);
void account_note(Account *account, PeerKind kind, const char *peer, const char *text);
/* A copy that holds references, since working on a match may add or drop one. */
GPtrArray *account_matches(const Account *account);
Match *account_find(const Account *account, const GameId *id);
/* Takes up the unfinished duels with `peer`, or with anyone for NULL. */
void account_load(Account *account, const char *peer, gboolean parked_too);

/* invitations.c */
void invitations_call(Account *account, PeerKind kind, const char *address, const char *label,
                      Terms terms, Player role);
void invitations_receive(Account *account, const Message *challenge, const Origin *origin);
void invitations_hear_reply(Match *match, const Message *reply, const Origin *origin);
/* Whether the time for a first ring has passed without one. */
gboolean invitations_nobody_rings(const Match *match);
gint64 invitations_deadline(const Match *match);
void invitations_tick(Match *match);
Entrant invitations_entrant(const Account *account, const char *room);

/* match.c */
Match *match_new(Account *account, Duel *duel, const char *counterpart, gboolean in_room);
void match_detach(Match *match);
/* Does all that the duel asks for: stores, sends, deals, and tells the window. */
void match_pump(Match *match);
/* The same from the main loop, once for a burst of events. */
void match_pump_soon(Match *match);
void match_receive(Match *match, const Message *message, const Origin *origin);
void match_linger(Match *match);
MatchPhase match_phase(const Match *match) __attribute__((nonnull));
gboolean match_is_live(const Match *match);

/* match-keeping.c */
Match *storing_load(Account *account, const ShelvedDuel *kept, gboolean parked_too);
/* FALSE while something that must be stored is not. */
gboolean storing_store(Match *match);
gboolean storing_is_behind(const Match *match);

/* match-routing.c */
void routing_send(Match *match);
void routing_refresh(Match *match);
void routing_notice(Match *match, const Stanza *stanza);
gboolean routing_may_be_peer(const Match *match, const Origin *origin);
void routing_set_address(Match *match, const char *address);
gboolean routing_is_online(const Match *match);
gboolean routing_peer_is_around(const Match *match);
gboolean routing_needs_public(const Match *match);
gboolean routing_is_blocked(const Match *match);
const char *routing_peer(const Match *match, PeerKind *kind);
/* NULL outside rooms, and while we are not in it. */
Room *routing_room(const Match *match);

/* match-view.c: TRUE if it changed. */
gboolean view_refresh(Match *match);
void view_clear(MatchView *view);
gint64 view_deadline(const Match *match);

/* wording.c: new strings. */
char *match_narration_peer_name(const Match *match);
char *match_narration_status(const Match *match);
char *match_narration_trouble(const Match *match);
/* A result told to those who did not play. */
char *match_narration_result(const Outcome *outcome, const Field *field,
                             const char *const names[2]);

/* showing.c: a player's duties towards the room. */
void onlookers_receive_request(Match *match, const Message *request);
void onlookers_serve(Match *match);
gint64 onlookers_deadline(const Match *match);

/* gallery.c and watch.c */
Gallery *gallery_new(Account *account, const char *room);
void gallery_receive(Gallery *gallery, const Message *message, const Origin *origin);
void gallery_notice(Gallery *gallery, const Stanza *stanza);
void gallery_detach(Gallery *gallery);
Watch *watch_new(Account *account, const char *room, const Listing *listing);
void watch_receive(Watch *watch, const Message *message, const Origin *origin);
void watch_notice(Watch *watch, const Stanza *stanza);
void watch_detach(Watch *watch);
