/* parlour-bot: puts its parts together, and decides when to leave. */
#include <stdlib.h>
#include <sys/resource.h>

#include "base/leave.h"
#include "client/bot/challenger.h"
#include "client/bot/regular.h"
#include "client/program.h"

/* For the last game's end to be acknowledged. */
#define FAREWELL_S 5

typedef struct {
    GMainLoop *loop;
    int status;
    guint farewell_timer;
    Station *station;
    Tables *tables;
    Challenger *challenger;
    Regular *regular;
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
    return core_waits_for_room(bot->station->core) ? G_SOURCE_CONTINUE : leave(bot);
}

/* After anything that bears on what to do next. `changed` is a match, or NULL. */
static void review(Match *changed, void *data)
{
    Bot *bot = data;
    challenger_review(bot->challenger, changed);
    regular_review(bot->regular);
    if (!tables_are_done(bot->tables) || regular_is_engaged(bot->regular))
        return;
    if (!core_is_busy(bot->station->core))
        leave(bot);
    else if (!bot->farewell_timer)
        bot->farewell_timer = g_timeout_add_seconds(FAREWELL_S, leave_unless_posting, bot);
}

static void on_changed(void *bot)
{
    review(NULL, bot);
}

/* Each unfinished duel holds a file open. */
static void allow_many_files(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max});
}

int main(int argc, char **argv)
{
    static const StationHandlers handlers = {.changed = on_changed, .failed = fail};
    program_init("parlour-bot");
    Options *options = options_parse(argv);
    GMainLoop *loop = g_main_loop_new(NULL, FALSE);
    allow_many_files();
    Bot bot = {.loop = loop};
    program_on_stop_signal(leave, &bot);
    bot.station = station_new(options, &handlers, &bot);
    bot.tables = tables_new(bot.station->core, options, review, &bot);
    bot.challenger = challenger_new(bot.station, bot.tables, fail, &bot);
    bot.regular = regular_new(bot.station, bot.tables);
    g_signal_connect_swapped(bot.station->core, "activity-changed", G_CALLBACK(on_changed), &bot);
    session_start(bot.station->session);
    g_main_loop_run(loop);

    g_signal_handlers_disconnect_by_data(bot.station->core, &bot);
    regular_free(bot.regular);
    challenger_free(bot.challenger);
    tables_free(bot.tables);
    station_free(bot.station);
    g_main_loop_unref(loop);
    options_free(options);
    leave_program(bot.status);
}
