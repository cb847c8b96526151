/* Drives one Onlooker: asks for the game so far, then follows the players' messages. */
#include "plugin/core/room/gallery.h"

#include <glib/gi18n-lib.h>

#include "base/jid.h"
#include "plugin/core/account.h"
#include "plugin/core/alarm.h"
#include "plugin/core/clock.h"
#include "plugin/core/match/dealer.h"
#include "plugin/core/match/narration.h"
#include "protocol/onlooker.h"

#define FIRST_REPEAT (3 * DUEL_SECOND / 2)
#define QUESTIONS 5
/* A snapshot can be a move older than what the room relayed just before it. */
#define EARLY_MESSAGES 8

struct _Watch {
    GObject parent;
    Account *account;
    char *room;
    GameId id;
    char *addresses[2]; /* of the two players, in no order */
    char *names[2];
    Onlooker *onlooker;
    GQueue early; /* of XmlNode */
    Dealer *dealer;
    Alarm *alarm;
    guint questions;
    char *status;
    WatchView view;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE(Watch, watch, G_TYPE_OBJECT)

static void watch_finalize(GObject *object)
{
    Watch *watch = PARLOUR_WATCH(object);
    account_release(watch->account);
    g_clear_pointer(&watch->onlooker, onlooker_free);
    g_queue_clear_full(&watch->early, (GDestroyNotify)xml_free);
    dealer_free(watch->dealer);
    alarm_free(watch->alarm);
    for (guint i = 0; i < 2; i++) {
        g_free(watch->addresses[i]);
        g_free(watch->names[i]);
    }
    g_free(watch->room);
    g_free(watch->status);
    G_OBJECT_CLASS(watch_parent_class)->finalize(object);
}

static void watch_class_init(WatchClass *class)
{
    G_OBJECT_CLASS(class)->finalize = watch_finalize;
    changed_signal =
        g_signal_new("changed", WATCH_TYPE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static const Membership *current_room(const Watch *watch)
{
    return account_room(watch->account, watch->room);
}

static char *describe(const Watch *watch)
{
    const WatchView *view = &watch->view;
    if (view->outcome.ending != ENDING_NONE)
        return match_narration_result(&view->outcome, &view->field, view->names);
    if (!current_room(watch))
        return g_strdup(_("You are not in the room."));
    if (!view->ready)
        return g_strdup(watch->questions > QUESTIONS
                            ? _("The players do not answer. The game may be over.")
                            : _("Asking the players for the field…"));
    for (guint i = 0; i < 2; i++) {
        if (!presence_has(account_presence(watch->account), watch->addresses[i]))
            return g_strdup_printf(_("%s is not in the room; the game is kept."),
                                   jid_resource(watch->addresses[i]));
    }
    return g_strdup_printf(_("It is %s’s turn."), view->names[view->field.turn]);
}

/* FALSE while a deal is still being counted. */
static gboolean deal(Watch *watch)
{
    Seed seed;
    const Layout *layout = NULL;
    while (onlooker_wants_deal(watch->onlooker, &seed)) {
        if (!dealer_draw(watch->dealer, onlooker_field(watch->onlooker), &seed, &layout))
            return FALSE;
        onlooker_dealt(watch->onlooker, layout);
    }
    return TRUE;
}

static void update(void *data)
{
    Watch *watch = data;
    WatchView *view = &watch->view;
    guint clicks_before = view->field.clicks;
    if (watch->onlooker && deal(watch)) {
        view->ready = TRUE;
        view->names[PLAYER_A] = onlooker_name(watch->onlooker, PLAYER_A);
        view->names[PLAYER_B] = onlooker_name(watch->onlooker, PLAYER_B);
        view->field = *onlooker_field(watch->onlooker);
        view->outcome = onlooker_outcome(watch->onlooker);
        view->terms = *onlooker_terms(watch->onlooker);
        view->series = series_after(onlooker_series(watch->onlooker), &view->outcome);
        if (view->outcome.ending != ENDING_NONE)
            view->unfound = onlooker_last_layout(watch->onlooker);
    }
    g_autofree char *old_status = g_steal_pointer(&watch->status);
    view->status = watch->status = describe(watch);
    if (view->field.clicks != clicks_before || g_strcmp0(old_status, watch->status) != 0)
        g_signal_emit(watch, changed_signal, 0);
}

static void ask(void *data)
{
    Watch *watch = data;
    const Membership *room = current_room(watch);
    if (room && ++watch->questions <= QUESTIONS) {
        g_autoptr(XmlNode) question = message_new(MESSAGE_WATCH, &watch->id);
        attribute_set_flag(question, "again", watch->questions > 1);
        if (membership_may_speak(room))
            account_send(watch->account, question, ROUTE_ROOM, watch->room);
        for (guint i = 0; i < 2 && !membership_may_speak(room); i++)
            account_send(watch->account, question, ROUTE_PRIVATE, watch->addresses[i]);
        alarm_set(watch->alarm, clock_now() + FIRST_REPEAT * watch->questions);
    }
    update(watch);
}

static void watch_init(Watch *watch)
{
    watch->dealer = dealer_new(DEAL_STATE_LIMIT, update, watch);
    watch->alarm = alarm_new(ask, watch);
    watch->view.outcome.winner = PLAYER_NONE;
    field_init(&watch->view.field, FIELD_STANDARD);
}

static gboolean is_from_player(const Watch *watch, const char *address)
{
    return g_str_equal(address, watch->addresses[0]) || g_str_equal(address, watch->addresses[1]);
}

static void begin(Watch *watch, const Message *snapshot, const Origin *origin)
{
    watch->onlooker = onlooker_new(snapshot, FIELD_STANDARD);
    if (!watch->onlooker)
        return;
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

static void on_message(Watch *watch, const Message *message, const Origin *origin)
{
    if (!SAME_BYTES(&message->id, &watch->id) || origin->route != ROUTE_ROOM ||
        !g_str_equal(origin->bare, watch->room))
        return;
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
    if (watch->onlooker && message->kind == MESSAGE_SNAPSHOT)
        alarm_set(watch->alarm, ALARM_OFF);
    update(watch);
}

static void on_news(Watch *watch, const News *news)
{
    if (!news_concerns(news, watch->room))
        return;
    for (guint i = 0; i < 2 && news->renamed; i++) {
        if (g_str_equal(watch->addresses[i], news->from))
            set_address(watch, i, g_strdup(news->renamed));
    }
    /* Back in the room, we may have missed moves. */
    if (news->kind == NEWS_SELF && watch->view.outcome.ending == ENDING_NONE) {
        watch->questions = 0;
        ask(watch);
    } else {
        update(watch);
    }
}

Watch *watch_new(Account *account, const char *room, const Listing *listing)
{
    Watch *watch = g_object_new(WATCH_TYPE, NULL);
    watch->account = account_hold(account);
    watch->room = g_strdup(room);
    game_id_from_text(listing->id, &watch->id);
    watch->addresses[0] = g_strjoin("/", room, listing->host, NULL);
    watch->addresses[1] = g_strjoin("/", room, listing->partner, NULL);
    for (Player player = PLAYER_A; player <= PLAYER_B; player++)
        watch->view.names[player] = watch->names[player] = g_strdup(listing->names[player]);
    g_signal_connect_object(account, "message", G_CALLBACK(on_message), watch, G_CONNECT_SWAPPED);
    g_signal_connect_object(account, "news", G_CALLBACK(on_news), watch, G_CONNECT_SWAPPED);
    ask(watch);
    return watch;
}

const WatchView *watch_view(Watch *watch)
{
    return &watch->view;
}

Record *watch_to_record(Watch *watch)
{
    return watch->view.ready ? onlooker_to_record(watch->onlooker) : NULL;
}
