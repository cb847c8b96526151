/* Drives one Onlooker: asks for the game so far, then follows the players' messages. */
#include "plugin/core/room/room-duels.h"

#include <glib/gi18n-lib.h>

#include "base/jid.h"
#include "plugin/core/account.h"
#include "plugin/core/alarm.h"
#include "plugin/core/clock.h"
#include "plugin/core/match/dealer.h"
#include "protocol/duel/duel.h"
#include "protocol/onlooker.h"

#define FIRST_REPEAT (3 * DUEL_SECOND / 2)
#define QUESTIONS 5
#define SPREAD_TIME 700
/* A snapshot can be a move older than what the room relayed just before it. */
#define EARLY_MESSAGES 8

struct _Watch {
    GObject parent;
    Account *account;
    char *room;
    gboolean is_attended;
    GameId id;
    char id_text[2 * sizeof(GameId) + 1];
    char *addresses[2]; /* of the two players, in no order */
    char *names[2];
    Onlooker *onlooker;
    GQueue early; /* of XmlNode */
    Dealer *dealer;
    Alarm *alarm;
    guint questions;
    gboolean has_heard_end; /* which may be before its last clicks are dealt */
    gint64 turn_at;         /* when the click that is awaited became possible */
    char *status;
    WatchView view;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE(Watch, watch, G_TYPE_OBJECT)

static const Membership *current_room(const Watch *watch)
{
    return account_room(watch->account, watch->room);
}

static void tell_players(Watch *watch, const XmlNode *element)
{
    const Membership *room = current_room(watch);
    if (!room)
        return;
    gboolean to_room =
        membership_may_speak(room) && !account_spares_room(watch->account, watch->room);
    if (to_room)
        account_send(watch->account, element, ROUTE_ROOM, watch->room);
    for (guint i = 0; i < 2 && !to_room; i++)
        account_send(watch->account, element, ROUTE_PRIVATE, watch->addresses[i]);
}

static void forget_duel(Watch *watch)
{
    dealer_prepare(watch->dealer, NULL);
    g_clear_pointer(&watch->onlooker, onlooker_free);
    g_queue_clear_full(&watch->early, (GDestroyNotify)xml_free);
    for (guint i = 0; i < 2; i++) {
        g_clear_pointer(&watch->addresses[i], g_free);
        g_clear_pointer(&watch->names[i], g_free);
    }
    g_clear_pointer(&watch->status, g_free);
}

static void watch_finalize(GObject *object)
{
    Watch *watch = PARLOUR_WATCH(object);
    if (watch->is_attended && watch->view.outcome.ending == ENDING_NONE) {
        g_autoptr(XmlNode) farewell = message_new(MESSAGE_WATCH, &watch->id);
        attribute_set_flag(farewell, "leave", TRUE);
        tell_players(watch, farewell);
    }
    account_release(watch->account);
    forget_duel(watch);
    dealer_free(watch->dealer);
    alarm_free(watch->alarm);
    g_free(watch->room);
    G_OBJECT_CLASS(watch_parent_class)->finalize(object);
}

static void watch_class_init(WatchClass *class)
{
    G_OBJECT_CLASS(class)->finalize = watch_finalize;
    changed_signal =
        g_signal_new("changed", WATCH_TYPE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

char *watch_describe(const Watch *watch)
{
    const WatchView *view = &watch->view;
    if (view->outcome.ending != ENDING_NONE)
        return outcome_describe(&view->outcome, &view->position, view->names, PLAYER_NONE);
    if (!current_room(watch))
        return g_strdup(_("You are not in the room."));
    if (!view->ready)
        return g_strdup(watch->questions > QUESTIONS
                            ? _("The players do not answer. The game may be over.")
                            : _("Asking the players for the board…"));
    for (guint i = 0; i < 2; i++) {
        if (!presence_has(account_presence(watch->account), watch->addresses[i]))
            return g_strdup_printf(_("%s is not in the room; the game is kept."),
                                   jid_resource(watch->addresses[i]));
    }
    return g_strdup_printf(_("It is %s’s turn."), view->names[view->position.standing.turn]);
}

/* FALSE while a position is still being prepared. */
static gboolean deal(Watch *watch)
{
    const Playthrough *game = onlooker_game(watch->onlooker);
    const void *prepared = NULL;
    while (playthrough_is_behind(game)) {
        if (!dealer_get(watch->dealer, &game->position, &prepared))
            return FALSE;
        onlooker_step(watch->onlooker, prepared);
    }
    return TRUE;
}

static void update_clock(Watch *watch)
{
    WatchView *view = &watch->view;
    gboolean runs = view->terms.clock > 0 && view->outcome.ending == ENDING_NONE &&
                    !onlooker_is_adjourned(watch->onlooker);
    view->clock_ends_at = runs ? watch->turn_at + view->terms.clock * DUEL_SECOND : 0;
    for (Player player = PLAYER_A; player <= PLAYER_B; player++)
        view->late_clicks[player] = onlooker_late_clicks(watch->onlooker, player);
}

static void update(void *data)
{
    Watch *watch = data;
    WatchView *view = &watch->view;
    guint clicks_before = view->position.moves;
    gint64 clock_before = view->clock_ends_at;
    if (watch->onlooker && deal(watch)) {
        if (view->ready && onlooker_game(watch->onlooker)->position.moves != clicks_before)
            watch->turn_at = clock_now();
        view->ready = TRUE;
        view->names[PLAYER_A] = onlooker_name(watch->onlooker, PLAYER_A);
        view->names[PLAYER_B] = onlooker_name(watch->onlooker, PLAYER_B);
        view->position = onlooker_game(watch->onlooker)->position;
        view->outcome = onlooker_outcome(watch->onlooker);
        view->terms = *onlooker_terms(watch->onlooker);
        view->series = series_after(onlooker_series(watch->onlooker), &view->outcome);
        update_clock(watch);
    }
    g_autofree char *old_status = g_steal_pointer(&watch->status);
    view->status = watch->status = watch_describe(watch);
    if (view->position.moves != clicks_before || view->clock_ends_at != clock_before ||
        g_strcmp0(old_status, watch->status) != 0)
        g_signal_emit(watch, changed_signal, 0);
}

static void ask(void *data)
{
    Watch *watch = data;
    if (current_room(watch) && ++watch->questions <= QUESTIONS) {
        g_autoptr(XmlNode) question = message_new(MESSAGE_WATCH, &watch->id);
        attribute_set_flag(question, "again", watch->questions > 1);
        attribute_set_flag(question, "unseen", !watch->is_attended);
        tell_players(watch, question);
        alarm_set(watch->alarm, clock_now() + FIRST_REPEAT * watch->questions);
    }
    update(watch);
}

static void watch_init(Watch *watch)
{
    watch->dealer = dealer_new(0, update, watch);
    watch->alarm = alarm_new(ask, watch);
}

static void follow(Watch *watch, const Listing *listing)
{
    forget_duel(watch);
    game_id_from_text(listing->id, &watch->id);
    g_strlcpy(watch->id_text, listing->id, sizeof watch->id_text);
    watch->addresses[0] = g_strjoin("/", watch->room, listing->host, NULL);
    watch->addresses[1] = g_strjoin("/", watch->room, listing->partner, NULL);
    watch->questions = 0;
    watch->has_heard_end = FALSE;
    watch->view = (WatchView){.terms = listing->terms, .outcome.winner = PLAYER_NONE};
    position_start(&watch->view.position, listing->terms.rules, listing->terms.variant);
    for (Player player = PLAYER_A; player <= PLAYER_B; player++)
        watch->view.names[player] = watch->names[player] = g_strdup(listing->names[player]);
    watch->view.status = watch->status = watch_describe(watch);
    /* Every open window hears of a duel at once. The first to ask gets the answer for all. */
    alarm_set(watch->alarm,
              clock_now() + (watch->is_attended ? 0 : g_random_int_range(0, SPREAD_TIME)));
}

static gboolean is_from_player(const Watch *watch, const char *address)
{
    return g_str_equal(address, watch->addresses[0]) || g_str_equal(address, watch->addresses[1]);
}

static void begin(Watch *watch, const Message *snapshot, const Origin *origin)
{
    watch->onlooker = onlooker_new(snapshot);
    if (!watch->onlooker)
        return;
    guint64 seconds = onlooker_terms(watch->onlooker)->clock;
    guint64 left = seconds;
    attribute_get_number(snapshot->element, "left", seconds, &left);
    watch->turn_at = clock_now() - (gint64)(seconds - left) * DUEL_SECOND;
    /* From here on the addresses are by role. */
    if (!g_str_equal(watch->addresses[snapshot->by], origin->from)) {
        char *first = watch->addresses[0];
        watch->addresses[0] = watch->addresses[1];
        watch->addresses[1] = first;
    }
    Message message;
    for (const GList *item = watch->early.head; item; item = item->next) {
        if (message_read(item->data, &message))
            onlooker_receive(watch->onlooker, &message);
    }
}

static void set_address(Watch *watch, guint index, char *address)
{
    g_free(watch->addresses[index]);
    watch->addresses[index] = address;
}

/* The same two players' next duel is a rematch, or the next of their series. */
static void consider_successor(Watch *watch, const Message *message, const Origin *origin)
{
    gboolean is_over = watch->has_heard_end || watch->view.outcome.ending != ENDING_NONE;
    if (!watch->is_attended || message->kind != MESSAGE_LISTING || !is_over ||
        !is_from_player(watch, origin->from))
        return;
    Listing *listing = listing_read(message->element, jid_resource(origin->from));
    g_autofree char *partner = listing ? g_strjoin("/", watch->room, listing->partner, NULL) : NULL;
    if (partner && is_from_player(watch, partner) && !g_str_equal(partner, origin->from)) {
        follow(watch, listing);
        g_signal_emit(watch, changed_signal, 0);
    }
    g_clear_pointer(&listing, listing_free);
}

static void on_message(Watch *watch, const Message *message, const Origin *origin)
{
    if (origin->route != ROUTE_ROOM || !g_str_equal(origin->bare, watch->room))
        return;
    if (!SAME_BYTES(&message->id, &watch->id)) {
        consider_successor(watch, message, origin);
        return;
    }
    if (watch->onlooker) {
        if (!onlooker_receive(watch->onlooker, message))
            return;
        set_address(watch, message->by, g_strdup(origin->from));
    } else if (!is_from_player(watch, origin->from)) {
        return;
    } else if (message->kind == MESSAGE_SNAPSHOT) {
        begin(watch, message, origin);
    } else {
        g_queue_push_tail(&watch->early, xml_copy(message->element));
        if (watch->early.length > EARLY_MESSAGES)
            xml_free(g_queue_pop_head(&watch->early));
    }
    watch->has_heard_end |= message->kind == MESSAGE_END;
    /* Someone else's question does not count us among the onlookers. */
    if (watch->onlooker && message->kind == MESSAGE_SNAPSHOT &&
        (watch->questions > 0 || !watch->is_attended))
        alarm_set(watch->alarm, ALARM_OFF);
    update(watch);
}

static void on_peer_event(Watch *watch, const PeerEvent *event)
{
    if (!event_concerns(event, watch->room))
        return;
    for (guint i = 0; i < 2 && event->renamed; i++) {
        if (g_str_equal(watch->addresses[i], event->from))
            set_address(watch, i, g_strdup(event->renamed));
    }
    /* Back in the room, we may have missed moves. */
    if (event->kind == EVENT_SELF && watch->view.outcome.ending == ENDING_NONE) {
        watch->questions = 0;
        ask(watch);
    } else {
        update(watch);
    }
}

Watch *watch_new(Account *account, const char *room, const Listing *listing, gboolean attended)
{
    Watch *watch = g_object_new(WATCH_TYPE, NULL);
    watch->account = account_hold(account);
    watch->room = g_strdup(room);
    watch->is_attended = attended;
    g_signal_connect_object(account, "message", G_CALLBACK(on_message), watch, G_CONNECT_SWAPPED);
    g_signal_connect_object(account, "peer-event", G_CALLBACK(on_peer_event), watch,
                            G_CONNECT_SWAPPED);
    follow(watch, listing);
    return watch;
}

const char *watch_id(Watch *watch)
{
    return watch->id_text;
}

const WatchView *watch_view(Watch *watch)
{
    return &watch->view;
}

const Playthrough *watch_game(const Watch *watch)
{
    return watch->view.ready ? onlooker_game(watch->onlooker) : NULL;
}

Record *watch_to_record(Watch *watch)
{
    return watch->view.ready ? onlooker_to_record(watch->onlooker) : NULL;
}
