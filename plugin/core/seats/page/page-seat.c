#include "plugin/core/seats/page/page-seat.h"

#include <glib/gi18n-lib.h>

#include "plugin/core/clock.h"
#include "plugin/core/seats/page/link-list.h"
#include "plugin/core/seats/wire/wire-seat.h"

#define KEY_SALT "page-salt"
#define KEY_ID "page-id"
#define KEY_HANDED_ON "page-handed-on"
#define KEY_SET_ASIDE "page-set-aside"
#define KEY_CLAIM "page-claim"
/* After a restart, a page that is open has found us again by then. */
#define RETURN_TIME (6 * DUEL_SECOND)

typedef enum {
    REMATCH_UNASKED,
    REMATCH_WANTED,
    REMATCH_REFUSED,
} Rematch;

struct PageSeat {
    Seat seat;
    /* Stored. */
    char *salt;
    char *id;
    gboolean is_handed_on;
    gboolean is_set_aside;
    char *claim; /* the digest of the key of the browser that pressed Play */

    LinkTarget listed;
    gint64 open_until;    /* for its player */
    gint64 watched_until; /* for anybody */
    gint64 missed_at;     /* from when on a silent page counts as left */
    guint steps;          /* the moves, and one for the end */
    gboolean has_told_away;
    gboolean has_shown_ending;
    Rematch rematch;
};

static gboolean is_alone(const Seat *seat)
{
    return match_get_seat(seat->match, seat->place) == seat;
}

static void keep(PageSeat *self, const char *key, char **member, const char *value)
{
    if (g_strcmp0(*member, value) == 0)
        return;
    g_free(*member);
    *member = g_strdup(value);
    g_key_file_set_string(match_file_keys(self->seat.file), self->seat.group, key, value);
    match_file_touch(self->seat.file);
}

static void set_aside(PageSeat *self, gboolean is_set_aside)
{
    if (self->is_set_aside == is_set_aside)
        return;
    self->is_set_aside = is_set_aside;
    g_key_file_set_boolean(match_file_keys(self->seat.file), self->seat.group, KEY_SET_ASIDE,
                           is_set_aside);
    match_file_touch(self->seat.file);
}

static void tell_host(const PageSeat *self)
{
    const PageHost *host = self && self->id ? self->seat.policy->pages : NULL;
    if (host)
        host->changed(self->id, host->data);
}

static void tell_both_pages(const PageSeat *self)
{
    for (SeatPlace place = SEAT_OWN; place <= SEAT_PEER; place++)
        tell_host(page_seat_find(self->seat.match, place));
}

/* A match may go on with another duel, and a write may have failed. */
static gboolean keep_listed(PageSeat *self, GError **error)
{
    LinkTarget target = {match_file_name(self->seat.file), self->listed.earlier};
    if (!self->id || g_str_equal(target.duel.id, self->listed.duel.id))
        return TRUE;
    if (!link_list_note(account_address(self->seat.account), self->id, &target, error))
        return FALSE;
    self->listed = target;
    tell_host(self);
    return TRUE;
}

/* On a lent seat, while the player can be asked to pass a line on. */
static gboolean guest_is_missed(const PageSeat *self)
{
    const Seat *seat = &self->seat;
    return self->claim && !page_seat_is_open(self) && duel_peer_is_heard(seat->duel) &&
           duel_can_move(seat->duel, seat_player(seat));
}

static void tell_away(PageSeat *self)
{
    self->has_told_away &= guest_is_missed(self);
    if (!guest_is_missed(self) || self->has_told_away || clock_now() < self->missed_at)
        return;
    self->has_told_away = TRUE;
    g_autofree char *link = page_seat_link(self, LINK_PLAYS, NULL);
    if (link)
        wire_seat_tell_away(self->seat.match, link);
}

static void expect_page(PageSeat *self)
{
    guint steps = duel_position(self->seat.duel)->moves + (guint)duel_is_over(self->seat.duel);
    if (steps != self->steps)
        self->open_until = MIN(self->open_until, clock_now() + PAGE_FOLLOW_TIME);
    self->steps = steps;
}

static void show(Seat *seat)
{
    expect_page((PageSeat *)seat);
    keep_listed((PageSeat *)seat, NULL);
    tell_away((PageSeat *)seat);
}

static void report(const Seat *seat, SeatStatus *status)
{
    const PageSeat *self = (const PageSeat *)seat;
    gboolean is_open = page_seat_is_open(self);
    status->attention = is_open ? ATTENTION_PRESENT : ATTENTION_NEAR;
    /* Only a match that is awake runs its clock. One that may wait for days is woken by the
     * player's Parlour, which greets it whenever either of the two comes online. */
    MatchPhase phase = view_phase_of(seat->duel);
    status->keeps_awake = status->is_pending =
        phase == MATCH_PLAYING ? duel_allows_claims(seat->duel)
                               : phase < MATCH_PLAYING && !duel_is_local(seat->duel) &&
                                     !terms_ask_for_seat(&duel_state(seat->duel)->terms);
    if (clock_now() < self->watched_until)
        status->deadline = is_open ? self->open_until : self->watched_until;
    if (guest_is_missed(self) && !self->has_told_away)
        status->deadline = MIN(status->deadline, self->missed_at);
    if (status->deadline != DUEL_NEVER)
        status->activity = ACTIVITY_BUSY;
}

static void stop(Seat *seat)
{
    g_signal_handlers_disconnect_by_data(seat->match, seat);
}

static void page_seat_free(Seat *seat)
{
    PageSeat *self = (PageSeat *)seat;
    g_free(self->salt);
    g_free(self->id);
    g_free(self->claim);
    g_free(self);
}

static const SeatKind page_kind = {
    .name = PAGE_SEAT,
    .show = show,
    .report = report,
    .stop = stop,
    .free = page_seat_free,
};

static PageSeat *sit_down(Match *match, SeatPlace place, gboolean alone)
{
    PageSeat *self = g_new0(PageSeat, 1);
    (alone ? match_seat : match_seat_beside)(match, place, &page_kind, &self->seat);
    g_signal_connect_swapped(match, "changed", G_CALLBACK(tell_host), self);
    return self;
}

static PageSeat *start(PageSeat *self, const char *salt, gboolean is_handed_on)
{
    g_autofree char *fresh = token_new();
    keep(self, KEY_SALT, &self->salt, salt ? salt : fresh);
    self->is_handed_on = is_handed_on;
    g_key_file_set_boolean(match_file_keys(self->seat.file), self->seat.group, KEY_HANDED_ON,
                           is_handed_on);
    return self;
}

PageSeat *page_seat_take(Match *match, SeatPlace place, PageDelivery delivery)
{
    return start(sit_down(match, place, TRUE), NULL, delivery == PAGE_HANDED_ON);
}

PageSeat *page_seat_add(Match *match, SeatPlace place)
{
    return start(sit_down(match, place, FALSE), NULL, FALSE);
}

PageSeat *page_seat_follow(Match *match, SeatPlace place, PageSeat *last)
{
    PageSeat *self =
        start(sit_down(match, place, is_alone(&last->seat)), last->salt, last->is_handed_on);
    keep(self, KEY_ID, &self->id, last->id);
    keep(self, KEY_CLAIM, &self->claim, last->claim);
    set_aside(self, last->is_set_aside);
    self->open_until = last->open_until;
    self->watched_until = last->watched_until;
    self->listed.earlier = duel_state(last->seat.duel)->stage == STAGE_STARTED
                               ? match_file_name(last->seat.file)
                               : last->listed.earlier;
    last->rematch = REMATCH_UNASKED;
    return self;
}

void page_seat_resume(Match *match, SeatPlace place)
{
    GKeyFile *keys = match_file_keys(match_file(match));
    const char *group = place == SEAT_OWN ? OWN_SEAT_GROUP : PEER_SEAT_GROUP;
    g_autofree char *kind = g_key_file_get_string(keys, group, SEAT_KEY_KIND, NULL);
    g_autofree char *salt = g_key_file_get_string(keys, group, KEY_SALT, NULL);
    g_autofree char *id = g_key_file_get_string(keys, group, KEY_ID, NULL);
    gboolean alone = g_strcmp0(kind, PAGE_SEAT) == 0;
    if (!alone && !salt)
        return;
    PageSeat *self = sit_down(match, place, alone);
    self->missed_at = clock_now() + RETURN_TIME;
    self->salt = salt ? g_steal_pointer(&salt) : token_new();
    self->id = token_is_valid(id) ? g_steal_pointer(&id) : NULL;
    self->claim = g_key_file_get_string(keys, group, KEY_CLAIM, NULL);
    self->is_handed_on = g_key_file_get_boolean(keys, group, KEY_HANDED_ON, NULL);
    self->is_set_aside = g_key_file_get_boolean(keys, group, KEY_SET_ASIDE, NULL);
    /* A link that has gone on to the next game stays there, but one that was left behind by a
     * crash catches up. */
    LinkTarget target;
    const DuelState *state = duel_state(self->seat.duel);
    if (self->id && link_list_find(account_address(self->seat.account), self->id, &target))
        self->listed = target;
    if (duel_is_over(self->seat.duel) || state->stage == STAGE_CLOSED)
        self->listed.duel = match_file_name(self->seat.file);
}

PageSeat *page_seat_find(const Match *match, SeatPlace place)
{
    return match_find_seat(match, place, &page_kind);
}

const Seat *page_seat_base(const PageSeat *seat)
{
    return &seat->seat;
}

char *page_seat_link(PageSeat *seat, LinkKind kind, GError **error)
{
    const PageHost *host = seat->seat.policy->pages;
    if (!host) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                            _("There is no page to play on here."));
        return NULL;
    }
    g_autofree char *plays =
        link_list_token(account_address(seat->seat.account), seat->salt, error);
    if (!plays)
        return NULL;
    g_autofree char *watches = token_digest(plays);
    g_autofree char *id = token_digest(watches);
    if (g_strcmp0(id, seat->id) != 0)
        seat->listed.duel = (DuelName){0};
    keep(seat, KEY_ID, &seat->id, id);
    if (!keep_listed(seat, error))
        return NULL;
    match_file_flush(seat->seat.file);
    return g_strconcat(host->url, "#", kind == LINK_PLAYS ? plays : watches, NULL);
}

gboolean page_seat_is_open(const PageSeat *seat)
{
    return clock_now() < seat->open_until;
}

gboolean page_seat_is_in_use(const PageSeat *seat)
{
    return (!seat->is_set_aside || page_seat_is_open(seat)) && seat->seat.policy->pages;
}

void page_seat_set_aside(PageSeat *seat)
{
    set_aside(seat, TRUE);
}

gboolean page_seat_has_shown_ending(const PageSeat *seat)
{
    return seat->has_shown_ending;
}

gboolean page_seat_wants_rematch(const PageSeat *seat)
{
    return seat->rematch == REMATCH_WANTED;
}

gboolean page_seat_rematch_was_refused(const PageSeat *seat)
{
    return seat->rematch == REMATCH_REFUSED;
}

void page_seat_refuse_rematch(PageSeat *seat)
{
    seat->rematch = REMATCH_REFUSED;
    tell_both_pages(seat);
}

const char *page_seat_id(const PageSeat *seat)
{
    return seat->id;
}

PageAccess page_seat_access(const PageSeat *seat, const char *key)
{
    if (!seat->is_handed_on)
        return PAGE_PLAYING;
    if (!seat->claim)
        return PAGE_OFFERED;
    g_autofree char *digest = key ? token_digest(key) : NULL;
    return g_strcmp0(digest, seat->claim) == 0 ? PAGE_PLAYING : PAGE_WATCHING;
}

void page_seat_note_visit(PageSeat *seat, PageAccess access)
{
    gboolean is_news =
        access == PAGE_PLAYING ? !page_seat_is_open(seat) : clock_now() >= seat->watched_until;
    seat->watched_until = clock_now() + PAGE_OPEN_TIME;
    if (access == PAGE_PLAYING) {
        gboolean is_over = duel_is_over(seat->seat.duel);
        is_news |= is_over && !seat->has_shown_ending;
        seat->has_shown_ending = is_over;
        seat->open_until = seat->watched_until;
        set_aside(seat, FALSE);
    }
    if (is_news)
        match_pump_soon(seat->seat.match);
}

void page_seat_press_play(PageSeat *seat, const char *key)
{
    const Seat *base = &seat->seat;
    if (page_seat_access(seat, key) == PAGE_OFFERED) {
        g_autofree char *digest = token_digest(key);
        keep(seat, KEY_CLAIM, &seat->claim, digest);
        page_seat_note_visit(seat, PAGE_PLAYING);
        tell_host(seat);
    }
    if (base->place == SEAT_OWN)
        match_accept(base->match, FALSE);
    else if (duel_is_local(base->duel) && match_is_ready_in(base->match, MATCH_CALLING))
        duel_peer_accepts(base->duel, NULL, clock_now());
    match_carry_out(base->match);
}

void page_seat_ask_rematch(PageSeat *seat)
{
    const Seat *base = &seat->seat;
    if (!match_is_ready_in(base->match, MATCH_OVER))
        return;
    if (base->place == SEAT_OWN && is_alone(base)) {
        match_rematch(base->match);
        return;
    }
    seat->rematch = REMATCH_WANTED;
    tell_both_pages(seat);
    g_signal_emit_by_name(base->match, "guest-wants-rematch");
}
