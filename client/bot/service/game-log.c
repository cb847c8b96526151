#include "client/bot/service/game-log.h"

#include <glib/gi18n-lib.h>

#include "client/bot/report.h"
#include "plugin/core/match/seat.h"

#define KEY_LOGGED "start-logged"

static char *name_player(Match *match, Player player)
{
    const MatchView *view = match_view(match);
    const Seat *seat = match_get_seat(match, player == view->me ? SEAT_OWN : SEAT_PEER);
    char *guest =
        g_key_file_get_string(match_file_keys(seat->file), seat->group, SEAT_KEY_GUEST, NULL);
    if (guest)
        return guest;
    if (seat->place == SEAT_PEER)
        return g_strdup(view->peer);
    return g_strdup(view->is_ours ? _("the bot") : _("a guest with a link"));
}

/* By address alone: a name is a stranger's free text, and could pass for anything. */
static void log_game(Match *match, gboolean has_ended)
{
    const MatchView *view = match_view(match);
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *time = g_date_time_format(now, "%F %T");
    g_autofree char *a = name_player(match, PLAYER_A);
    g_autofree char *b = name_player(match, PLAYER_B);
    g_autofree char *news = has_ended ? outcome_describe(&view->outcome, &view->position,
                                                         (const char *[]){a, b}, PLAYER_NONE)
                                      : g_strdup(_("The game begins."));
    /* Translators: a time, a game, two players and a sentence. */
    report(_("%s %s, %s against %s: %s"), time, rules_title(view->terms.rules), a, b, news);
}

static void on_milestone(Match *match)
{
    const MatchView *view = match_view(match);
    MatchFile *file = match_get_seat(match, SEAT_OWN)->file;
    if (view->phase != MATCH_PLAYING || match_file_get_flag(file, KEY_LOGGED))
        return;
    match_file_set_flag(file, KEY_LOGGED, TRUE);
    log_game(match, FALSE);
}

static void on_ended(Match *match)
{
    log_game(match, TRUE);
}

static void on_match(Core *core, Match *match)
{
    g_object_connect(match, "signal::milestone", on_milestone, NULL, "signal::ended", on_ended,
                     NULL, NULL);
}

void game_log_follow(Core *core)
{
    g_signal_connect(core, "match-added", G_CALLBACK(on_match), NULL);
}
