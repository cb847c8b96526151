#include "client/bot/challenger.h"

#include <glib/gi18n-lib.h>

#include "client/bot/report.h"

/* Lets the presence of all of a contact's devices arrive, and the last game's end reach them. */
#define DELAY_MS 300

struct Challenger {
    BotSession *bot_session;
    BotGames *games;
    void (*failed)(void *data);
    void *data;
    gboolean calling; /* within core_challenge() */
    Match *challenge; /* ours, until it begins or is closed */
    gboolean rebuffed;
    guint timer;
};

static gboolean rival_is_present(const Challenger *challenger)
{
    const Options *options = challenger->bot_session->options;
    return options->rival &&
           bot_session_sees(challenger->bot_session, options->rival_kind, options->rival);
}

static gboolean should_call(const Challenger *challenger)
{
    return rival_is_present(challenger) && bot_games_capacity(challenger->games) > 0 &&
           bot_games_under_way(challenger->games) == 0;
}

static void on_due(void *data)
{
    Challenger *challenger = data;
    const BotSession *bot_session = challenger->bot_session;
    challenger->timer = 0;
    if (!should_call(challenger))
        return;
    if (challenger->rebuffed) {
        challenger->failed(challenger->data);
        return;
    }
    challenger->calling = TRUE;
    challenger->challenge =
        core_challenge(bot_session->core, bot_session_address(bot_session),
                       bot_session->options->rival_kind, bot_session->options->rival, NULL,
                       !bot_session->options->unwatched, &bot_session->options->terms);
    challenger->calling = FALSE;
}

void challenger_review(Challenger *challenger, Match *changed)
{
    MatchPhase phase = changed ? match_view(changed)->phase : MATCH_CALLING;
    if (phase == MATCH_PLAYING)
        challenger->rebuffed = FALSE;
    if (changed == challenger->challenge && phase != MATCH_CALLING) {
        /* A challenge that fell through because either side went offline is made again. */
        challenger->rebuffed = phase == MATCH_CLOSED && rival_is_present(challenger);
        challenger->challenge = NULL;
    }
    if (!challenger->timer && should_call(challenger))
        challenger->timer = g_timeout_add_once(DELAY_MS, on_due, challenger);
}

static void on_problem(Challenger *challenger)
{
    if (challenger->calling)
        challenger->failed(challenger->data);
}

static void on_contacts_loaded(Challenger *challenger, Contacts *contacts)
{
    const Options *options = challenger->bot_session->options;
    if (!options->rival || options->rival_kind != PEER_CONTACT)
        return;
    const Contact *contact = contacts_find(contacts, options->rival);
    if (!contact || !contact->we_see)
        contacts_add(contacts, options->rival, NULL);
    report(_("%s will be challenged once seen online."), options->rival);
}

Challenger *challenger_new(BotSession *bot_session, BotGames *games, void (*failed)(void *data),
                           void *data)
{
    Challenger *challenger = g_new(Challenger, 1);
    *challenger =
        (Challenger){.bot_session = bot_session, .games = games, .failed = failed, .data = data};
    g_object_connect(bot_session->core, "swapped-signal::problem", on_problem, challenger, NULL);
    g_signal_connect_swapped(bot_session->contacts, "loaded", G_CALLBACK(on_contacts_loaded),
                             challenger);
    return challenger;
}

void challenger_free(Challenger *challenger)
{
    g_signal_handlers_disconnect_by_data(challenger->bot_session->core, challenger);
    g_signal_handlers_disconnect_by_data(challenger->bot_session->contacts, challenger);
    g_clear_handle_id(&challenger->timer, g_source_remove);
    g_free(challenger);
}
