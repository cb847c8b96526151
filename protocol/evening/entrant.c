/* Our own part in a tournament: calling, entering, taking an offer, and noting who is absent. */
#include "protocol/evening/internal.h"

#define HEARTBEAT (EVENING_PATIENCE / 3)
#define CALL_REPEAT 15000
#define JOINING_TIME 1000

void entrant_reset(Evening *evening)
{
    evening->entrance = (Entrance){.offered_at = EVENING_NEVER, .deadline = EVENING_NEVER};
}

static int own_index(const Evening *evening, const Tournament *tournament)
{
    return tournament_find(tournament, &evening->store.key);
}

static EntryState own_entry(const Evening *evening, const Tournament *tournament)
{
    int me = own_index(evening, tournament);
    return me == TOURNAMENT_NOBODY ? ENTRY_NONE : tournament->players[me].entry;
}

static gboolean is_here(const Evening *evening, const PublicKey *key)
{
    return SAME_BYTES(key, &evening->store.key) || evening_companion(evening, key);
}

static gboolean has_players_here(const Evening *evening, const Tournament *tournament)
{
    for (guint i = 0; i < tournament->count; i++) {
        if (!tournament_is_out(tournament, i) && is_here(evening, &tournament->players[i].key))
            return TRUE;
    }
    return FALSE;
}

typedef enum {
    CONCERN_NONE,
    CONCERN_PAST,
    CONCERN_STALLED, /* we wait in one whose organiser has gone */
    CONCERN_OTHERS,  /* it runs without us */
    CONCERN_OPEN,
    CONCERN_ENTERED,
    CONCERN_PLAYING,
    CONCERN_PLAYED_IN, /* an organiser who signs a second start cannot move us to it */
} Concern;

static Concern concern_for(const Evening *evening, const Tournament *tournament)
{
    gboolean is_in = own_entry(evening, tournament) == ENTRY_IN;
    if (tournament->stage == TOURNAMENT_GATHERING && is_here(evening, &tournament->organiser))
        return is_in ? CONCERN_ENTERED : CONCERN_OPEN;
    if (tournament->stage == TOURNAMENT_GATHERING)
        return is_in ? CONCERN_STALLED : CONCERN_NONE;
    if (tournament->stage == TOURNAMENT_RUNNING && is_in)
        return SAME_BYTES(&tournament->start, &evening->entrance.start) ? CONCERN_PLAYED_IN
                                                                        : CONCERN_PLAYING;
    if (tournament->stage == TOURNAMENT_RUNNING && has_players_here(evening, tournament))
        return CONCERN_OTHERS;
    return tournament->stage == TOURNAMENT_CALLED_OFF ? CONCERN_NONE : CONCERN_PAST;
}

static const Tournament *choose(Evening *evening, Concern *concern)
{
    const GArray *tournaments = evening_overview(evening)->tournaments;
    const Tournament *chosen = NULL;
    *concern = CONCERN_NONE;
    for (guint i = 0; i < tournaments->len; i++) {
        const Tournament *tournament = &g_array_index(tournaments, Tournament, i);
        Concern own = concern_for(evening, tournament);
        /* Of two that are under way the older comes first; of two past ones, the newer. */
        if (own > *concern || (own == *concern && own > CONCERN_PAST)) {
            chosen = tournament;
            *concern = own;
        }
    }
    return chosen;
}

const Tournament *evening_tournament(Evening *evening)
{
    Concern concern;
    return choose(evening, &concern);
}

static Concern top_concern(Evening *evening)
{
    Concern concern;
    choose(evening, &concern);
    return concern;
}

/* NULL unless we are in one that runs. */
static const Tournament *running(Evening *evening)
{
    Concern concern;
    const Tournament *tournament = choose(evening, &concern);
    return concern >= CONCERN_PLAYING ? tournament : NULL;
}

const Tournament *evening_own_tournament(Evening *evening)
{
    const GArray *tournaments = evening_overview(evening)->tournaments;
    const Tournament *own = running(evening);
    for (guint i = 0; !own && i < tournaments->len; i++) {
        const Tournament *tournament = &g_array_index(tournaments, Tournament, i);
        if (tournament->pairing_count > 0 && own_entry(evening, tournament) != ENTRY_NONE)
            own = tournament;
    }
    return own;
}

gboolean evening_place_of(Evening *evening, const GameId *duel, TournamentPlace *place)
{
    const Tournament *own = evening_own_tournament(evening);
    const Result *result = overview_result(evening_overview(evening), duel);
    if (!own || !result || !SAME_BYTES(&result->tournament, &own->start))
        return FALSE;
    const Pairing *pairing =
        tournament_pairing(own, (guint)tournament_find(own, &result->players[PLAYER_A]),
                           (guint)tournament_find(own, &result->players[PLAYER_B]));
    if (!pairing)
        return FALSE;
    *place = (TournamentPlace){.tournament = own,
                               .standing = own->table,
                               .round = pairing->round,
                               .rounds = own->pairings[own->pairing_count - 1].round};
    while (!SAME_BYTES(&place->standing->key, &evening->store.key))
        place->standing++;
    guint me = (guint)own_index(evening, own);
    for (guint other = 0; other < own->count; other++)
        place->has_games_left |=
            other != me && tournament_pairing(own, me, other)->state == PAIRING_OPEN;
    return TRUE;
}

gboolean evening_is_entered(Evening *evening)
{
    Concern concern = top_concern(evening);
    return concern >= CONCERN_ENTERED || concern == CONCERN_STALLED;
}

static void sign_entry(Evening *evening, FactRef call, EntryState state)
{
    XmlNode *entry = fact_element_new(FACT_ENTRY);
    attribute_set_id(entry, "call", &call);
    attribute_set_flag(entry, "out", state == ENTRY_OUT);
    const Fact *earlier = ledger_entry(evening->store.ledger, &evening->store.key, &call);
    fact_store_sign(evening, entry, fact_store_date_after(evening, earlier));
}

/* We wait for one start at most. */
static void leave_gatherings(Evening *evening)
{
    for (guint i = 0; i < evening_overview(evening)->tournaments->len; i++) {
        const Tournament *each =
            &g_array_index(evening_overview(evening)->tournaments, Tournament, i);
        if (each->stage == TOURNAMENT_GATHERING && own_entry(evening, each) == ENTRY_IN)
            sign_entry(evening, each->call, ENTRY_OUT);
    }
}

gboolean evening_can_call(Evening *evening)
{
    return evening->attendance.nick && !evening_is_full(evening) &&
           top_concern(evening) <= CONCERN_STALLED;
}

void evening_call(Evening *evening, const GameTerms *terms, guint places, gboolean with_bots)
{
    if (!evening_can_call(evening) || places < TOURNAMENT_FEWEST || places > TOURNAMENT_MOST)
        return;
    leave_gatherings(evening);
    /* A second call with the same terms in the same second would be the same fact. */
    gint64 date = evening->date;
    g_autoptr(GPtrArray) calls = ledger_list(evening->store.ledger, FACT_CALL);
    for (guint i = 0; i < calls->len; i++) {
        const Fact *earlier = calls->pdata[i];
        if (SAME_BYTES(&earlier->key, &evening->store.key))
            date = MAX(date, earlier->date + 1);
    }
    XmlNode *call = fact_element_new(FACT_CALL);
    game_terms_write(terms, call);
    attribute_set_number(call, "places", places);
    attribute_set_flag(call, "no-bots", !with_bots);
    sign_entry(evening, fact_store_sign(evening, call, date), ENTRY_IN);
}

gboolean evening_can_enter(Evening *evening)
{
    Concern concern;
    const Tournament *tournament = choose(evening, &concern);
    if (concern == CONCERN_OPEN)
        return tournament->count < tournament->places && !evening_is_full(evening) &&
               !(tournament->bars_bots && evening->level);
    return tournament && tournament->stage == TOURNAMENT_RUNNING &&
           own_entry(evening, tournament) == ENTRY_OUT;
}

void evening_enter(Evening *evening)
{
    if (!evening_can_enter(evening))
        return;
    FactRef call = evening_tournament(evening)->call;
    leave_gatherings(evening);
    sign_entry(evening, call, ENTRY_IN);
}

void evening_withdraw(Evening *evening)
{
    if (evening_is_entered(evening))
        sign_entry(evening, evening_tournament(evening)->call, ENTRY_OUT);
}

/* For the organiser of a gathering: those who have entered and are still here. */
static guint list_starters(Evening *evening, PublicKey *keys)
{
    const Tournament *tournament = evening_tournament(evening);
    if (!tournament || tournament->stage != TOURNAMENT_GATHERING ||
        !SAME_BYTES(&tournament->organiser, &evening->store.key))
        return 0;
    guint count = 0;
    for (guint i = 0; i < tournament->count && count < tournament->places; i++) {
        if (is_here(evening, &tournament->players[i].key))
            keys[count++] = tournament->players[i].key;
    }
    return count;
}

gboolean evening_can_start(Evening *evening)
{
    PublicKey keys[TOURNAMENT_MOST];
    return list_starters(evening, keys) >= TOURNAMENT_FEWEST;
}

void evening_start(Evening *evening)
{
    PublicKey keys[TOURNAMENT_MOST];
    guint count = list_starters(evening, keys);
    if (count < TOURNAMENT_FEWEST)
        return;
    const Tournament *tournament = evening_tournament(evening);
    XmlNode *start = fact_element_new(FACT_START);
    attribute_set_id(start, "call", &tournament->call);
    game_terms_write(&tournament->terms, start);
    attribute_set_bytes(start, "players", (const guint8 *)keys, count * sizeof *keys);
    fact_store_sign(evening, start, evening->date);
}

/* NULL if there is no offer. */
static const Companion *find_offer(Evening *evening, GameOffer *offer)
{
    const Tournament *tournament = running(evening);
    if (!tournament || !evening->attendance.nick)
        return NULL;
    guint me = (guint)own_index(evening, tournament);
    Companion self = {.is_busy = evening->attendance.is_busy,
                      .ready_for = evening->entrance.ready_for};
    Readiness readiness;
    for (guint i = 0; i < tournament->count; i++) {
        const Companion *each =
            i == me ? &self : evening_companion(evening, &tournament->players[i].key);
        readiness.is_free[i] = each && !each->is_busy;
        readiness.ready_for[i] =
            each ? tournament_find(tournament, &each->ready_for) : TOURNAMENT_NOBODY;
    }
    const Pairing *pairing = tournament_offer(tournament, &readiness, me);
    if (!pairing)
        return NULL;
    guint other = pairing_opponent(pairing, me);
    const Companion *opponent = evening_companion(evening, &tournament->players[other].key);
    *offer = (GameOffer){
        .opponent = opponent->nick,
        .we_start = pairing_starter(pairing) == me,
        .we_are_ready = readiness.ready_for[me] == (int)other,
        .they_are_ready = readiness.ready_for[other] == (int)me,
        .round = pairing->round,
    };
    return opponent;
}

gboolean evening_offer(Evening *evening, GameOffer *offer)
{
    return find_offer(evening, offer) != NULL;
}

static void set_ready(Evening *evening, const PublicKey *opponent)
{
    if (SAME_BYTES(opponent, &evening->entrance.ready_for))
        return;
    evening->entrance.ready_for = *opponent;
    evening->entrance.call_at = 0;
    attendance_speak_by(evening, evening->now);
}

void evening_take_offer(Evening *evening)
{
    GameOffer offer;
    const Companion *opponent = find_offer(evening, &offer);
    if (opponent)
        set_ready(evening, &opponent->key);
}

gboolean evening_take_call(Evening *evening)
{
    GameOffer offer;
    Entrance *entrance = &evening->entrance;
    if (!find_offer(evening, &offer) || !offer.we_start || !offer.we_are_ready ||
        !offer.they_are_ready || evening->now < entrance->call_at)
        return FALSE;
    entrance->call_at = evening->now + CALL_REPEAT;
    entrance->deadline = MIN(entrance->deadline, entrance->call_at);
    return TRUE;
}

gboolean evening_expects(Evening *evening, const char *nick, const GameTerms *terms)
{
    GameOffer offer;
    return find_offer(evening, &offer) && offer.we_are_ready && !offer.we_start &&
           g_str_equal(offer.opponent, nick) && game_terms_equal(terms, &running(evening)->terms);
}

/* A walkover gives way to a game, so that one who comes back can play at once. */
const Tournament *entrant_tournament_for(Evening *evening, const OwnDuel *duel,
                                         const PublicKey *opponent)
{
    const Tournament *tournament = running(evening);
    int other = tournament ? tournament_find(tournament, opponent) : TOURNAMENT_NOBODY;
    if (other == TOURNAMENT_NOBODY || !game_terms_equal(&duel->terms, &tournament->terms))
        return NULL;
    guint me = (guint)own_index(evening, tournament);
    const Pairing *pairing = tournament_pairing(tournament, me, (guint)other);
    gboolean has_right_start = (pairing_starter(pairing) == me) == (duel->me == PLAYER_A);
    return pairing->state != PAIRING_PLAYED && (has_right_start || pairing->games > 0) ? tournament
                                                                                       : NULL;
}

void entrant_hear(Evening *evening, const PublicKey *key)
{
    const Tournament *tournament = running(evening);
    int player = tournament ? tournament_find(tournament, key) : TOURNAMENT_NOBODY;
    if (player != TOURNAMENT_NOBODY)
        evening->entrance.heard_at[player] = evening->now;
}

/* A game process that has crashed says no farewell, so silence counts too. */
static const char *nick_if_missing(Evening *evening, const Tournament *tournament, guint index)
{
    const Contender *player = &tournament->players[index];
    const Fact *name = ledger_name(evening->store.ledger, &player->key);
    gboolean is_silent = SAME_BYTES(&tournament->start, &evening->entrance.start) &&
                         evening->now > evening->entrance.heard_at[index] + HEARTBEAT + CALL_REPEAT;
    if (!name || player->entry != ENTRY_IN || SAME_BYTES(&player->key, &evening->store.key))
        return NULL;
    return is_silent || !is_here(evening, &player->key) ? name->name : NULL;
}

const char *entrant_name_missing(Evening *evening)
{
    GameOffer offer;
    if (find_offer(evening, &offer) && offer.we_are_ready && !offer.they_are_ready)
        return offer.opponent;
    const Tournament *tournament = running(evening);
    const char *nick = NULL;
    for (guint i = 0; tournament && !nick && i < tournament->count; i++)
        nick = nick_if_missing(evening, tournament,
                               evening->entrance.next_missing++ % tournament->count);
    return nick;
}

/* Their chat client starts the game process on hearing that they are missed. */
void evening_note_arrival(Evening *evening, const char *nick)
{
    const Tournament *tournament = running(evening);
    for (guint i = 0; tournament && i < tournament->count; i++) {
        if (g_strcmp0(nick_if_missing(evening, tournament, i), nick) == 0) {
            evening->entrance.next_missing = i;
            attendance_speak_by(evening, evening->now + JOINING_TIME);
        }
    }
}

void entrant_note_fact(Evening *evening, const Fact *fact, gboolean is_first_hand)
{
    evening->entrance.is_accused |=
        is_first_hand && fact->kind == FACT_ABSENT && SAME_BYTES(&fact->other, &evening->store.key);
}

/* A tournament that ended while we were away stays ended. */
static void answer_notices(Evening *evening)
{
    const Tournament *tournament = evening_own_tournament(evening);
    gboolean is_accused = evening->entrance.is_accused;
    evening->entrance.is_accused = FALSE;
    if (!tournament || own_entry(evening, tournament) != ENTRY_IN ||
        !tournament->players[own_index(evening, tournament)].noticed_by)
        return;
    if (is_accused || (tournament->stage == TOURNAMENT_RUNNING && !evening_is_catching_up(evening)))
        sign_entry(evening, tournament->call, ENTRY_IN);
}

static gboolean is_due(Evening *evening, gint64 time)
{
    if (evening->now < time)
        evening->entrance.deadline = MIN(evening->entrance.deadline, time);
    return evening->now >= time;
}

/* Our notice settles our own pairing with them, or else puts them out for the others' sake. */
static gboolean is_notice_of_use(const Tournament *tournament, guint me, guint absent)
{
    for (guint other = 0; other < tournament->count; other++) {
        if (other != absent &&
            tournament_pairing(tournament, absent, other)->state == PAIRING_OPEN &&
            (other == me || !tournament_is_out(tournament, absent)))
            return TRUE;
    }
    return FALSE;
}

static void note_absences(Evening *evening, const Tournament *tournament, guint me)
{
    for (guint i = 0; i < tournament->count; i++) {
        const Contender *player = &tournament->players[i];
        if (i == me || !is_notice_of_use(tournament, me, i) ||
            (player->entry != ENTRY_OUT &&
             !is_due(evening, evening->entrance.heard_at[i] + EVENING_PATIENCE)))
            continue;
        XmlNode *notice = fact_element_new(FACT_ABSENT);
        attribute_set_id(notice, "in", &tournament->start);
        attribute_set_key(notice, "who", &player->key);
        attribute_set_number(notice, "entry", (guint64)player->entry_date);
        const Fact *earlier = ledger_notice(evening->store.ledger, &evening->store.key,
                                            &tournament->start, &player->key);
        if (earlier && earlier->entry_date == player->entry_date)
            xml_free(notice);
        else
            fact_store_sign(evening, notice, fact_store_date_after(evening, earlier));
    }
}

static void mind_offer(Evening *evening, const Tournament *tournament)
{
    Entrance *entrance = &evening->entrance;
    GameOffer offer = {0};
    if (!evening_offer(evening, &offer) || !offer.we_are_ready)
        set_ready(evening, &(PublicKey){0});
    gboolean has_offer = evening_offer(evening, &offer);
    if (has_offer && offer.we_are_ready && offer.we_start && offer.they_are_ready)
        is_due(evening, entrance->call_at);
    if (!has_offer || offer.we_are_ready) {
        entrance->offered_at = EVENING_NEVER;
        return;
    }
    entrance->offered_at = MIN(entrance->offered_at, evening->now);
    if (is_due(evening, entrance->offered_at + EVENING_PATIENCE))
        sign_entry(evening, tournament->call, ENTRY_OUT);
}

static void play_along(Evening *evening)
{
    Entrance *entrance = &evening->entrance;
    /* A copy, since each fact that we sign makes a new overview. */
    Tournament tournament = *running(evening);
    if (!SAME_BYTES(&tournament.start, &entrance->start)) {
        entrance->start = tournament.start;
        for (guint i = 0; i < tournament.count; i++)
            entrance->heard_at[i] = evening->now;
    }
    attendance_speak_by(evening, evening->attendance.spoke_at + HEARTBEAT);
    guint me = (guint)own_index(evening, &tournament);
    if (!evening_is_catching_up(evening) && !tournament_is_out(&tournament, me))
        note_absences(evening, &tournament, me);
    mind_offer(evening, &tournament);
}

void entrant_act(Evening *evening)
{
    evening->entrance.deadline = EVENING_NEVER;
    if (!evening->attendance.nick)
        return;
    PublicKey keys[TOURNAMENT_MOST];
    guint starters = list_starters(evening, keys);
    if (starters > 0 && starters == evening_tournament(evening)->places)
        evening_start(evening);
    answer_notices(evening);
    if (running(evening)) {
        play_along(evening);
    } else {
        set_ready(evening, &(PublicKey){0});
        entrant_reset(evening);
    }
}
