/* parlour-bot: puts its parts together, and decides when to leave. */
#include <glib/gi18n-lib.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "base/leave.h"
#include "client/bot/challenger.h"
#include "client/bot/inviting.h"
#include "client/bot/ladder/club.h"
#include "client/bot/report.h"
#include "client/bot/room/evening-player.h"
#include "client/bot/service/bot-home.h"
#include "client/bot/service/game-log.h"
#include "client/bot/service/profile.h"
#include "client/bot/web/web-site.h"
#include "client/program.h"
#include "plugin/games/all-rules.h"

/* For the last game's end to be acknowledged. */
#define FAREWELL_S 5

typedef struct {
    GMainLoop *loop;
    int status;
    guint farewell_timer;
    BotSession *bot_session;
    BotGames *games;
    Challenger *challenger;
    GPtrArray *players; /* an EveningPlayer for each room; NULL while we leave */
    WebSite *site;      /* or NULL */
} Bot;

static void fail(void *data)
{
    Bot *bot = data;
    bot->status = EXIT_FAILURE;
    g_main_loop_quit(bot->loop);
}

static gboolean leave(void *data)
{
    g_main_loop_quit(((Bot *)data)->loop);
    return G_SOURCE_CONTINUE;
}

static gboolean leave_unless_posting(void *data)
{
    Bot *bot = data;
    return core_waits_for_room(bot->bot_session->core) ? G_SOURCE_CONTINUE : leave(bot);
}

/* After anything that bears on what to do next. `changed` is a match, or NULL. */
static void review(Match *changed, void *data)
{
    Bot *bot = data;
    if (!bot->players)
        return;
    challenger_review(bot->challenger, changed);
    gboolean is_engaged = FALSE;
    for (guint i = 0; i < bot->players->len; i++) {
        evening_player_review(bot->players->pdata[i]);
        is_engaged |= evening_player_is_engaged(bot->players->pdata[i]);
    }
    if (!bot_games_are_done(bot->games) || is_engaged)
        return;
    if (!core_is_busy(bot->bot_session->core))
        leave(bot);
    else if (!bot->farewell_timer)
        bot->farewell_timer = g_timeout_add_seconds(FAREWELL_S, leave_unless_posting, bot);
}

static void on_changed(void *bot)
{
    review(NULL, bot);
}

/* Each open page holds a socket. */
static void allow_many_files(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max});
}

static WebSite *open_site(Core *core, const Options *options)
{
    g_autoptr(GError) error = NULL;
    WebSite *site =
        web_site_new(core, options->account->address, options->listen, options->url, &error);
    if (!site) {
        report(_("--listen cannot be used: %s"), error->message);
        leave_program(EXIT_FAILURE);
    }
    return site;
}

int main(int argc, char **argv)
{
    static const BotHandlers handlers = {.changed = on_changed, .failed = fail};
    program_init("parlour-bot");
    all_rules_register();
    Options *options = options_parse(argv);
    g_autoptr(GError) error = NULL;
    if (!bot_home_lock(options->account->address, &error)) {
        report("%s", error->message);
        leave_program(EXIT_FAILURE);
    }
    GMainLoop *loop = g_main_loop_new(NULL, FALSE);
    allow_many_files();
    Bot bot = {.loop = loop};
    program_on_stop_signal(leave, &bot);
    bot.bot_session = bot_session_new(options, &handlers, &bot);
    bot.site = options->listen ? open_site(bot.bot_session->core, options) : NULL;
    Club *club = club_open(bot.bot_session, bot.site);
    if (!club)
        leave_program(EXIT_FAILURE);
    game_log_follow(bot.bot_session->core);
    core_set_inviting(bot.bot_session->core, inviting_is_allowed, bot.bot_session);
    bot.games = bot_games_new(bot.bot_session->core, options, review, &bot);
    bot.challenger = challenger_new(bot.bot_session, bot.games, fail, &bot);
    bot.players = g_ptr_array_new_with_free_func((GDestroyNotify)evening_player_free);
    for (guint i = 0; i < options->rooms->len; i++)
        g_ptr_array_add(bot.players,
                        evening_player_new(bot.bot_session, bot.games, club_scorer(club),
                                           options->rooms->pdata[i]));
    /* One that only comes to challenge may be on an account that is somebody's own. */
    if (!options->rival)
        profile_keep_published(bot.bot_session->session, options->name);
    g_signal_connect_swapped(bot.bot_session->core, "activity-changed", G_CALLBACK(on_changed),
                             &bot);
    session_start(bot.bot_session->session);
    g_main_loop_run(loop);

    g_signal_handlers_disconnect_by_data(bot.bot_session->core, &bot);
    g_clear_pointer(&bot.players, g_ptr_array_unref);
    challenger_free(bot.challenger);
    bot_games_leave(bot.games);
    g_clear_pointer(&bot.site, web_site_free);
    club_close(club);
    bot_session_free(bot.bot_session);
    bot_games_free(bot.games);
    g_main_loop_unref(loop);
    options_free(options);
    leave_program(bot.status);
}
