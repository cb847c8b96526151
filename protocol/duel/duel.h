/* One side of one duel, as a state machine that touches no socket, file or clock.
 *
 * After each event, whoever drives it does what is asked for, in any order:
 *   duel_needs_storing()  ->  duel_save(), write it durably, duel_stored()
 *   duel_next_message()   ->  send it; there is none while anything waits to be stored
 *   duel_is_behind()      ->  prepare the position if its rules want that, duel_step()
 *   duel_deadline()       ->  duel_tick() at that time
 * Times are milliseconds on a clock that runs on across restarts; see steady-clock.h.
 */
#pragma once

#include "protocol/game/record.h"
#include "protocol/game/terms.h"
#include "protocol/message.h"

#define DUEL_NEVER G_MAXINT64
#define DUEL_SECOND ((gint64)1000)
#define DUEL_MINUTE (60 * DUEL_SECOND)
#define DUEL_INVITATION_TIME (2 * DUEL_MINUTE)
#define DUEL_ANSWER_TIME (2 * DUEL_MINUTE)
#define DUEL_MOVE_TIME (10 * DUEL_MINUTE)
/* How long past the clock's end a silent peer can be claimed against. */
#define DUEL_CLOCK_GRACE DUEL_MINUTE
/* The clock running out so many times in a row is a resignation. */
#define DUEL_LATE_CLICKS MESSAGE_MAX_LATE
#define DUEL_KEPT_TIME (DUEL_MINUTE * 60 * 24 * 30)
/* A local duel with no move for this long is abandoned. */
#define DUEL_LAPSE_TIME (DUEL_MINUTE * 60 * 24 * 30)
#define DUEL_WAITS 3
#define DUEL_NOT_OFFERED (-1)

typedef enum {
    STAGE_CALLING,
    STAGE_INVITED,
    STAGE_JOINING,
    STAGE_STARTED,
    STAGE_CLOSED,
} Stage;

/* Why a duel never started. */
typedef enum {
    CLOSE_NONE,
    CLOSE_CANCELLED,
    CLOSE_EXPIRED,
    CLOSE_TAKEN, /* another device or occupant accepted first */
    CLOSE_DECLINED,
    CLOSE_BUSY,
    CLOSE_NOT_ALLOWED,
    CLOSE_NO_DISPLAY,
    CLOSE_UNSUPPORTED,
    CLOSE_INVALID,
    CLOSE_KNOWN_ID,
    CLOSE_PEER_LEFT,
    CLOSE_OFFLINE,
    CLOSE_NO_WAY, /* the room lets nothing through */
    CLOSE_UNCONFIRMED,
    CLOSE_CHANGED,     /* a challenge with other terms takes its place */
    CLOSE_NO_VOICE,    /* to challenge a whole room with */
    CLOSE_UNREACHABLE, /* the peer's server */
    CLOSE_REASONS,
} CloseReason;

/* How the peer broke the rules. */
typedef enum {
    FAULT_NONE,
    FAULT_LINK,
    FAULT_HISTORY,
    FAULT_TURN,
    FAULT_CELL,
    FAULT_DRAW,
    FAULT_ENDING,
    FAULTS,
} Fault;

typedef enum {
    PROPOSAL_DRAW,
    PROPOSAL_ADJOURN,
    PROPOSALS,
} Proposal;

typedef enum {
    RECEIPT_IGNORED,
    RECEIPT_STALE, /* the peer's own, but perhaps replayed */
    RECEIPT_FRESH, /* whoever sent it is the peer, now */
} Receipt;

/* What one side brings to a duel. Randomness comes from outside, so that tests can repeat it. */
typedef struct {
    const char *name;
    Link secret;
    PrivateKey key;
} Entrant;

/* What a challenge proposes. */
typedef struct {
    GameTerms game;
    Series series; /* before this game */
    gboolean open; /* to a whole room */
    gboolean watchable;
    gboolean is_public; /* everything goes through the room */
    /* Neither sent nor stored: it opens no window before the start, and if open it rings nobody. */
    gboolean is_quiet;
    gboolean is_rematch;
    GameId rematch_of;
    gboolean is_lent; /* a bot holds one side for a guest */
} Terms;

typedef struct {
    char *name;
    PublicKey key;
    Link commitment;
    guint64 counter;
    int offered_at[PROPOSALS]; /* a click count */
    guint late_clicks;         /* in a row */
    gboolean withdrew;         /* its claim, for the other side's earlier one */
} Side;

/* All that must survive a crash. */
typedef struct {
    GameId id;
    Terms terms;
    Player me;
    gboolean calling; /* we sent the challenge */
    Stage stage;
    CloseReason close_reason;
    gint64 expires_at;
    gboolean is_kept; /* the challenge waits for its peer to come online, or for a guest */
    Side sides[2];
    Link secret;
    PrivateKey private_key;
    gboolean confirmation_acked;
    gboolean is_local; /* we hold the peer's secret too, and so send nothing */
    Link peer_secret;

    guint count;    /* clicks that we have bound a link to */
    guint resolved; /* clicks for which we hold both links: `count`, or one fewer */
    Link peer_link; /* number `resolved` */
    XmlNode *proof; /* the peer's signed message with the most clicks, for onlookers */
    gint64 progress_at;
    /* The earliest that the peer can have begun to wait, after `count` clicks and after fewer. */
    gint64 waits_from[DUEL_WAITS];
    gint64 returned_at;           /* from our last absence */
    int adjourned_at;             /* a click count */
    gboolean adjournment_unacked; /* the peer may not know of it, so it does not shield us yet */

    gint64 declared_at;
    guint declared_after; /* a click count; a late answer may yet add one */
    Ending declared[2];
    Fault fault;
    gboolean end_acked;
} DuelState;

typedef struct Duel Duel;

/* Starting. `me` is PLAYER_B only in a rematch. */
Duel *duel_new_challenge(const GameId *id, Player me, const Terms *terms, const Entrant *entrant,
                         gint64 now);
/* NULL if it is no good. `refusal` then says why. */
Duel *duel_new_invitation(const Message *challenge, gint64 now, CloseReason *refusal);
void duel_free(Duel *duel);
/* `duel` becomes `other`, which it takes over. */
void duel_replace(Duel *duel, Duel *other);
void duel_set_quiet(Duel *duel);
void duel_set_audience(Duel *duel, gboolean watchable, gboolean is_public, gint64 now);
/* A kept challenge lasts for DUEL_KEPT_TIME, and one that no longer is for the usual time. */
void duel_set_kept(Duel *duel, gboolean is_kept, gint64 now);
void duel_accept(Duel *duel, const Entrant *entrant, gboolean watchable, gint64 now);
/* Ends a duel that has not started, and tells the peer if that is owed. */
void duel_close(Duel *duel, CloseReason close_reason);
/* Whether this is the challenge that made the duel, or a repeat of it. */
gboolean duel_came_from(const Duel *duel, const Message *challenge);
XmlNode *duel_refusal(const GameId *id, CloseReason close_reason);
const char *close_reason_name(CloseReason close_reason);
CloseReason close_reason_from_name(const char *name);
/* Whether it is a reason that a decline can give. */
gboolean close_reason_is_refusal(CloseReason close_reason);

/* With a lent seat. The first game waits for its guest, and those that follow it ring as usual. */

static inline gboolean terms_ask_for_seat(const Terms *terms)
{
    return terms->is_lent && !terms->is_rematch;
}
/* The lender's invitation is stored, and stands for DUEL_KEPT_TIME. */
void duel_hold_seat(Duel *duel, const Entrant *entrant, gint64 now);
/* FALSE unless this ringing says that a seat is held, by the same key as any before it. */
gboolean duel_note_seat(Duel *duel, const Message *ringing, gint64 now);
/* Before the start: what the player calls the guest, which the lender does not know. */
void duel_name_guest(Duel *duel, const char *name);

/* Playing. Each does nothing when it is not allowed. `by` is our own role, unless the duel is
 * local. */

gboolean duel_can_move(const Duel *duel, Player by);
void duel_move(Duel *duel, Player by, guint move, gint64 now);
gboolean duel_can_propose(const Duel *duel);
void duel_propose(Duel *duel, Player by, Proposal proposal, gint64 now);
void duel_resign(Duel *duel, Player by, gint64 now);
/* A guest may take any time over a move, unless a clock was agreed on. */
gboolean duel_allows_claims(const Duel *duel);
/* When we may claim the win, or DUEL_NEVER. */
gint64 duel_claim_time(const Duel *duel);
void duel_claim(Duel *duel, gint64 now);
/* When the peer may, if we do not click; or DUEL_NEVER. */
gint64 duel_peer_claim_time(const Duel *duel);
/* When the clock of the player on turn runs out, or DUEL_NEVER while it stands. */
gint64 duel_clock_end(const Duel *duel);
/* If ours has run out, clicks at random, or resigns. */
void duel_run_clock(Duel *duel, gint64 now);

/* With both secrets in one hand. An invitation awaits duel_accept(), and a challenge
 * duel_peer_accepts(). */

Duel *duel_new_local_challenge(const GameId *id, Player me, const Terms *terms,
                               const Entrant *entrant, const Entrant *peer, gint64 expires_at);
Duel *duel_new_local_invitation(const GameId *id, Player me, const Terms *terms,
                                const Entrant *peer, gint64 now);
gboolean duel_is_local(const Duel *duel);
/* `name` may be NULL, to keep the one that was invited. */
void duel_peer_accepts(Duel *duel, const char *name, gint64 now);
/* Before the first move: goes on from there with new tosses. Such a duel cannot be stored. */
void duel_start_from(Duel *duel, const Position *position);
/* Ends it with no result. */
void duel_lapse(Duel *duel, gint64 now);
/* Everybody has been told how it ended. */
void duel_settle(Duel *duel);

/* The network. */
Receipt duel_receive(Duel *duel, const Message *message, gint64 now);
/* Whether we can send at all. Coming online greets the peer. */
void duel_set_online(Duel *duel, gboolean online, gint64 now);
/* We could not be reached for a while, up to now: so we have not been waiting either. */
void duel_note_absence(Duel *duel, gint64 now);
/* The same without a greeting, for while the peer's server is still out of reach. */
void duel_restart_wait(Duel *duel, gint64 now);
/* The peer's address is in doubt: only greetings go out until it is heard from. */
void duel_lose_peer(Duel *duel);
/* Repeats pause while nobody is there who could be the peer. */
void duel_set_peer_around(Duel *duel, gboolean around);
/* Something changed at either end: greet the peer and repeat what it owes an answer to. */
void duel_nudge(Duel *duel, gint64 now);

/* What comes out. */
gboolean duel_needs_storing(const Duel *duel);
void duel_save(Duel *duel, GKeyFile *file);
void duel_stored(Duel *duel);
/* NULL if a value is wrong, or one that has no default is missing. */
Duel *duel_load(GKeyFile *file);
/* An invitation has none until it is accepted or held, and is not stored. */
gboolean duel_has_secrets(const Duel *duel);
gboolean duel_has_message(const Duel *duel);
/* In a room, `nick` is ours and `to` is the nick that we are calling; otherwise NULL. */
XmlNode *duel_next_message(Duel *duel, const char *nick, const char *to, gint64 now);
/* Our open challenge, for a latecomer; NULL while anything waits to be stored. */
XmlNode *duel_sign_challenge(Duel *duel, const char *nick);
/* For onlookers; NULL while anything waits to be stored. */
XmlNode *duel_snapshot(Duel *duel, const char *nick, gint64 now);
/* Whether a move has both its links, and is not in the position yet. */
gboolean duel_is_behind(const Duel *duel);
/* As playthrough_step(). */
void duel_step(Duel *duel, const void *prepared, gint64 now);
gint64 duel_deadline(const Duel *duel);
void duel_tick(Duel *duel, gint64 now);

/* Looking. */
const DuelState *duel_state(const Duel *duel);
/* Its moves go on to the state's `count`. */
const Playthrough *duel_game(const Duel *duel);
const Position *duel_position(const Duel *duel);
Player duel_turn(const Duel *duel);
/* Our move that is not in the position yet, or NO_MOVE. */
int duel_pending_move(const Duel *duel);
gboolean duel_offer_stands(const Duel *duel, Player by, Proposal proposal);
/* Whether an adjournment shields this player from claims. */
gboolean duel_is_excused(const Duel *duel, Player player);
gboolean duel_is_online(const Duel *duel);
gboolean duel_peer_is_heard(const Duel *duel);
gboolean duel_is_over(const Duel *duel);
/* Over, and with no click left to deal that might yet finish the field and change the result. */
gboolean duel_is_finished(const Duel *duel);
/* As we count it: a dispute is our win. */
Outcome duel_outcome(const Duel *duel);
/* Closed or over, and the peer knows. */
gboolean duel_is_settled(const Duel *duel);
/* Whether it is finished, and its series is not. */
gboolean duel_series_goes_on(const Duel *duel);
/* Those of the next game of the series, or else of a rematch. The roles swap. */
Terms duel_next_terms(const Duel *duel);
Record *duel_to_record(const Duel *duel);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Duel, duel_free)
