#include "plugin/shell/duel/tournament-strip.h"

#include <glib/gi18n.h>

#include "base/jid.h"
#include "plugin/shell/duel/duel-messages.h"

gboolean tournament_strip_find(Lobby *lobby, Match *match, TournamentPlace *place)
{
    return lobby &&
           evening_place_of(lobby_evening(lobby), &duel_state(match_duel(match))->id, place);
}

char *tournament_strip_describe(const TournamentPlace *place)
{
    g_autofree char *points = points_to_text(place->standing->halves);
    g_autofree char *round = g_strdup_printf(_("Round %u of %u"), place->round, place->rounds);
    g_autofree char *rank = g_strdup_printf(_("Place %u of %u, points: %s"), place->standing->rank,
                                            place->tournament->count, points);
    return g_strjoin(" · ", round, place->standing->played > 0 ? rank : NULL, NULL);
}

static char *describe_offer(const GameOffer *offer)
{
    g_autofree char *name = player_name_clean(offer->opponent);
    return offer->we_are_ready ? g_strdup_printf(_("Waiting for %s to sit down."), name)
                               : g_strdup_printf(_("Round %u: you play %s"), offer->round, name);
}

static char *describe_wait(Evening *evening, const TournamentPlace *place)
{
    const Tournament *tournament = place->tournament;
    if (tournament->stage == TOURNAMENT_FINISHED && place->standing->rank == 1) {
        return g_strdup(_("You win the tournament"));
    }
    if (tournament->stage == TOURNAMENT_FINISHED) {
        return g_strdup_printf(_("%s wins the tournament"),
                               overview_name(evening_overview(evening), &tournament->table[0].key));
    }
    if (!evening_is_entered(evening)) {
        return g_strdup(_("You are out. Your games count as walkovers unless you come back."));
    }
    return g_strdup(place->has_games_left ? _("Your next game is offered here as soon as you and "
                                              "an opponent are both free.")
                                          : _("You have played all your games."));
}

void tournament_strip_show(TableWindow *window, Lobby *lobby, const TournamentPlace *place)
{
    Evening *evening = lobby_evening(lobby);
    GameOffer offer;
    gboolean has_offer = evening_offer(evening, &offer);
    g_autofree char *text = has_offer ? describe_offer(&offer) : describe_wait(evening, place);
    BarContent content = {.buttons[SLOT_REVIEW] = {_("Re_view"), "win.review", FALSE}};
    if (has_offer && !offer.we_are_ready) {
        content.heading = text;
        content.buttons[SLOT_YES] = (BarButton){_("_Next Game"), "win.next-round", TRUE};
    } else {
        content.text = text;
    }
    table_window_show_strip(window, &content);
}
