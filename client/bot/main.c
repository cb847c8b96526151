/* parlour-bot: an account, the core, and a seat for each match. Scores go to standard output, and
 * everything else to standard error. */
#include <glib/gi18n.h>
#include <stdlib.h>

#include "client/bot/behaviour.h"
#include "client/bot/seat.h"
#include "client/program.h"
#include "client/xmpp/contacts.h"
#include "client/xmpp/room.h"

/* Lets the presence of all of a contact's devices arrive, and the last game's end reach them. */
#define CHALLENGE_DELAY_MS 300
#define FAREWELL_S 5
#define OTHER_NICKS 9

typedef struct {
    const Options *options;
    GMainLoop *loop;
    int status;

    Session *session;
    Contacts *roster;
    Room *room; /* or NULL */
    gboolean online;
    gboolean seated;
    guint other_nicks;

    Core *core;
    GPtrArray *seats;
    int played;
    gboolean challenging; /* within core_challenge() */
    Match *challenge;     /* ours, until it begins or is closed */
    gboolean rebuffed;
    guint challenge_timer;
    guint farewell_timer;
} Bot;

/* The words may be a stranger's, and the reader a terminal. */
G_GNUC_PRINTF(1, 2) static void say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_auto(GStrv) parts = g_regex_split_simple("\\p{Cc}", valid, 0, 0);
    g_autofree char *line = g_strjoinv(" ", parts);
    g_printerr("%s\n", line);
}

static void finish(Bot *bot, int status)
{
    bot->status = MAX(bot->status, status);
    g_main_loop_quit(bot->loop);
}

static const char *own_address(Bot *bot)
{
    return session_account(bot->session)->address;
}

static gboolean is_adjourned(const MatchView *view)
{
    return view->phase == MATCH_PLAYING && view->adjournment == OFFER_AGREED;
}

static gboolean is_under_way(const MatchView *view)
{
    return view->phase != MATCH_INVITED && view->phase != MATCH_CLOSED && !is_adjourned(view);
}

static int count_seats(Bot *bot, gboolean (*test)(const MatchView *view))
{
    int count = 0;
    for (guint i = 0; i < bot->seats->len; i++)
        count += test(match_view(seat_match(bot->seats->pdata[i])));
    return count;
}

/* How many games may be under way now. */
static int capacity(Bot *bot)
{
    const Options *options = bot->options;
    return options->games ? CLAMP(options->games - bot->played, 0, options->max_games)
                          : options->max_games;
}

static gboolean rival_is_present(Bot *bot)
{
    const char *rival = bot->options->rival;
    if (bot->options->rival_kind == PEER_CONTACT) {
        const Contact *contact = contacts_find(bot->roster, rival);
        return contact && contacts_availability(contact) != AVAILABILITY_OFFLINE;
    }
    return bot->seated && (bot->options->rival_kind == PEER_ROOM ||
                           room_role(bot->room, jid_resource(rival)) != ROLE_ABSENT);
}

static gboolean should_challenge(Bot *bot)
{
    return bot->options->rival && capacity(bot) > 0 && count_seats(bot, is_under_way) == 0 &&
           rival_is_present(bot);
}

static void on_challenge_due(void *data)
{
    Bot *bot = data;
    bot->challenge_timer = 0;
    if (!should_challenge(bot))
        return;
    if (bot->rebuffed) {
        finish(bot, EXIT_FAILURE);
        return;
    }
    bot->challenging = TRUE;
    core_challenge(bot->core, own_address(bot), bot->options->rival_kind, bot->options->rival, NULL,
                   !bot->options->unwatched, &GAME_TERMS_CLASSIC);
    bot->challenging = FALSE;
}

static gboolean on_farewell(void *data)
{
    finish(data, EXIT_SUCCESS);
    return G_SOURCE_CONTINUE;
}

/* Called after anything that bears on what to do next. */
static void review(Bot *bot)
{
    if (capacity(bot) > 0)
        core_set_match_limit(bot->core, capacity(bot) + count_seats(bot, is_adjourned));
    else if (!core_is_busy(bot->core))
        finish(bot, EXIT_SUCCESS);
    else if (!bot->farewell_timer)
        bot->farewell_timer = g_timeout_add_seconds(FAREWELL_S, on_farewell, bot);
    if (!bot->challenge_timer && should_challenge(bot))
        bot->challenge_timer = g_timeout_add_once(CHALLENGE_DELAY_MS, on_challenge_due, bot);
}

static void answer_invitation(Bot *bot, Match *match)
{
    gboolean too_public = bot->options->unwatched && match_view(match)->must_be_public;
    if (count_seats(bot, is_under_way) < capacity(bot) && !too_public)
        match_accept(match, !bot->options->unwatched);
    else
        match_decline(match);
}

static void on_seat_changed(Seat *seat, void *data)
{
    Bot *bot = data;
    Match *match = seat_match(seat);
    const MatchView *view = match_view(match);
    if (view->phase == MATCH_INVITED)
        answer_invitation(bot, match);
    if (view->trouble)
        say("%s: %s", view->peer, view->trouble);
    if (view->phase == MATCH_PLAYING)
        bot->rebuffed = FALSE;
    if (match == bot->challenge && view->phase != MATCH_CALLING) {
        /* A challenge that fell through because either side went offline is made again. */
        bot->rebuffed = view->phase == MATCH_CLOSED && rival_is_present(bot);
        bot->challenge = NULL;
    }
    if (view->phase == MATCH_CLOSED)
        say("%s: %s", view->peer, view->status);
    if (view->phase == MATCH_OVER) {
        g_autofree char *result = behaviour_result_line(&view->field, view->outcome);
        g_print("%s\n", result);
        bot->played++;
    }
    if (view->phase == MATCH_CLOSED || view->phase == MATCH_OVER)
        g_ptr_array_remove(bot->seats, seat);
    review(bot);
}

static void on_match(Bot *bot, Match *match)
{
    for (guint i = 0; i < bot->seats->len; i++) {
        if (seat_match(bot->seats->pdata[i]) == match)
            return;
    }
    if (bot->challenging)
        bot->challenge = match;
    g_ptr_array_add(bot->seats, seat_new(match, bot->options, on_seat_changed, bot));
}

static void on_problem(Bot *bot, const char *problem)
{
    say("%s", problem);
    if (bot->challenging)
        finish(bot, EXIT_FAILURE);
}

static void on_stanza(Bot *bot, const XmlNode *stanza)
{
    if (stanza_is(stanza, "iq") ||
        !(stanza_is(stanza, "presence") || xml_is(stanza, "type", "error") ||
          xml_child(stanza, NULL, NS_DUEL)))
        return;
    g_autofree char *from = stanza_sender(stanza, own_address(bot));
    g_autofree char *text = xml_to_text(stanza);
    core_receive(bot->core, own_address(bot), text, contacts_lists(bot->roster, from));
}

static void on_contact_changed(Bot *bot, const char *address)
{
    contacts_answer(bot->roster, address, TRUE);
    review(bot);
}

static void on_roster_loaded(Bot *bot)
{
    const char *rival = bot->options->rival;
    if (!rival || bot->options->rival_kind != PEER_CONTACT)
        return;
    const Contact *contact = contacts_find(bot->roster, rival);
    if (!contact || !contact->we_see)
        contacts_add(bot->roster, rival, NULL);
    say(_("%s will be challenged once seen online."), rival);
}

static void on_room_changed(Bot *bot, Room *room)
{
    gboolean was_seated = bot->seated;
    bot->seated = room_view(room)->state == ROOM_JOINED;
    if (bot->seated && !was_seated)
        say(_("In the room %s as %s"), room_view(room)->address, room_view(room)->nick);
    if (room_view(room)->need == ROOM_NEEDS_OTHER_NICK && bot->other_nicks < OTHER_NICKS) {
        g_autofree char *nick = g_strdup_printf("%s%u", bot->options->nick, ++bot->other_nicks + 1);
        room_join(room, nick, bot->options->room_password);
    } else if (room_view(room)->problem) {
        say("%s: %s", room_view(room)->address, room_view(room)->problem);
        finish(bot, EXIT_FAILURE);
    }
    review(bot);
}

static void on_state_changed(Bot *bot, Session *session)
{
    SessionState state = session_state(session);
    if (state == SESSION_ONLINE) {
        core_account_online(bot->core, session_full_address(session), NULL);
        core_resume(bot->core, own_address(bot), NULL);
        say(_("Online as %s"), session_full_address(session));
    } else if (bot->online) {
        core_account_offline(bot->core, own_address(bot));
    }
    bot->online = state == SESSION_ONLINE;
    if (state == SESSION_WAITING)
        say(_("%s Reconnecting…"), session_error(session)->message);
    if (state == SESSION_STOPPED) {
        say("%s", session_error(session)->message);
        finish(bot, EXIT_FAILURE);
    }
}

static void send_stanza(const char *account, const char *stanza, void *data)
{
    session_send_text(((Bot *)data)->session, stanza);
}

static void start(Bot *bot)
{
    static const CoreHost host = {.send = send_stanza};
    const Options *options = bot->options;
    bot->session =
        session_new(options->account, (Identity){.type = "bot", .name = "Parlour", .plays = TRUE});
    bot->roster = contacts_new(bot->session);
    bot->seats = g_ptr_array_new_with_free_func((GDestroyNotify)seat_free);
    bot->core = core_new(&host, bot);
    core_set_player_name(bot->core, options->name);
    core_set_inviters(bot->core, INVITERS_ANYONE);
    g_object_connect(bot->core, "swapped-signal::present-match", on_match, bot,
                     "swapped-signal::problem", on_problem, bot, "swapped-signal::activity-changed",
                     review, bot, NULL);
    g_object_connect(bot->session, "swapped-signal::state-changed", on_state_changed, bot,
                     "swapped-signal::stanza", on_stanza, bot, NULL);
    g_object_connect(bot->roster, "swapped-signal::changed", on_contact_changed, bot,
                     "swapped-signal::loaded", on_roster_loaded, bot, "swapped-signal::problem",
                     on_problem, bot, NULL);
    if (options->room) {
        bot->room = room_new(bot->session, options->room);
        g_object_connect(bot->room, "swapped-signal::changed", on_room_changed, bot,
                         "swapped-signal::occupant-changed", review, bot, NULL);
        room_join(bot->room, options->nick, options->room_password);
    }
    review(bot);
    session_start(bot->session);
}

static void stop(Bot *bot)
{
    g_signal_handlers_disconnect_by_data(bot->core, bot);
    g_signal_handlers_disconnect_by_data(bot->session, bot);
    g_clear_object(&bot->room);
    g_clear_object(&bot->roster);
    g_ptr_array_unref(bot->seats);
    g_object_unref(bot->core);
    session_stop(bot->session);
    g_object_unref(bot->session);
}

int main(int argc, char **argv)
{
    program_init("parlour-bot");
    g_autoptr(Options) options = options_parse(argv);
    g_autoptr(GMainLoop) loop = g_main_loop_new(NULL, FALSE);
    Bot bot = {.options = options, .loop = loop};
    program_on_stop_signal(on_farewell, &bot);
    start(&bot);
    g_main_loop_run(loop);
    stop(&bot);
    return bot.status;
}
