#include "plugin/shell/duel/duel-messages.h"

#include <glib/gi18n.h>

#include "plugin/shell/duel/standing.h"
#include "plugin/shell/table/ticker.h"

char *duel_messages_offer(const MatchView *view)
{
    const char *opponent = view->names[player_other(view->me)];
    if (view->phase != MATCH_PLAYING) {
        return NULL;
    }
    if (view->draw == OFFER_THEIRS) {
        return g_strdup_printf(_("%s offers a draw."), opponent);
    }
    if (view->adjournment == OFFER_THEIRS) {
        return g_strdup_printf(_("%s asks to adjourn."), opponent);
    }
    return NULL;
}

char *duel_messages_rematch_invitation(const MatchView *rematch)
{
    return g_strdup_printf(_("%s asks for a rematch."), rematch->names[player_other(rematch->me)]);
}

/* How long before a claim the boards count down to it. A clock does most of that itself. */
static guint notice_seconds(const MatchView *view)
{
    return view->terms.clock ? 15 : 60;
}

/* Whether the claim is near, or possible by now. */
static gboolean count_down(const MatchView *view, gint64 claim_at, guint *seconds)
{
    *seconds = ticker_seconds_until(standing_moment(claim_at));
    return view->phase == MATCH_PLAYING && claim_at && *seconds <= notice_seconds(view);
}

char *duel_messages_warning(const MatchView *view)
{
    const char *opponent = view->names[player_other(view->me)];
    guint seconds = 0;
    if (!count_down(view, view->claimable_at, &seconds) || !view->can_move) {
        return NULL;
    }
    if (seconds == 0) {
        return g_strdup_printf(_("Move now: %s may claim the win."), opponent);
    }
    return g_strdup_printf(ngettext("Move within %u second, or %s may claim the win.",
                                    "Move within %u seconds, or %s may claim the win.", seconds),
                           seconds, opponent);
}

static char *describe_wait(const MatchView *view)
{
    guint seconds = 0;
    if (!count_down(view, view->claim_at, &seconds) || seconds == 0) {
        return standing_lateness(&view->position, view->late_clicks, view->names, view->me);
    }
    return g_strdup_printf(ngettext("You may claim the win in %u second.",
                                    "You may claim the win in %u seconds.", seconds),
                           seconds);
}

guint duel_messages_add_tick(const MatchView *view, GSourceOnceFunc tick, void *data)
{
    gint64 end = view->phase != MATCH_PLAYING ? view->next_game_at
                 : view->can_move             ? view->claimable_at
                                              : view->claim_at;
    return ticker_add(standing_moment(end), notice_seconds(view), tick, data);
}

static void show_play(TableWindow *window, const MatchView *view)
{
    g_autofree char *offer = duel_messages_offer(view);
    g_autofree char *warning = duel_messages_warning(view);
    g_autofree char *wait = describe_wait(view);
    BarContent content = {
        .heading = offer ? offer : warning,
        .text = wait,
        .standing = {{_("Offer a _Draw"), "win.offer-draw", FALSE},
                     {_("_Resign"), "win.resign", FALSE}},
    };
    BarButton *answer = &content.buttons[SLOT_YES];
    if (view->ask_public) {
        *answer = (BarButton){_("Play in _Public"), "win.go-public", TRUE};
    } else if (view->can_claim) {
        content.heading = _("You may claim the win, or wait.");
        *answer = (BarButton){_("_Claim the Win"), "win.claim", FALSE};
    } else if (view->draw == OFFER_THEIRS) {
        content.text = view->can_move ? _("To decline, play on.") : wait;
        *answer = (BarButton){_("Accept the _Draw"), "win.draw", TRUE};
    } else if (view->adjournment == OFFER_THEIRS) {
        content.text = _("Then nobody can claim the win.");
        *answer = (BarButton){_("_Adjourn"), "win.adjourn", TRUE};
    } else if (view->draw == OFFER_MINE) {
        content.text = _("You have offered a draw.");
    } else if (view->adjournment == OFFER_MINE) {
        content.text = _("You have asked to adjourn.");
    } else if (view->adjournment == OFFER_AGREED) {
        content.text = _("Adjourned: nobody can claim the win.");
    }
    if (offer && warning) {
        content.text = warning;
    }
    table_window_show_strip(window, &content);
}

static void show_rematch_invitation(TableWindow *window, const MatchView *rematch)
{
    g_autofree char *invitation = duel_messages_rematch_invitation(rematch);
    BarContent content = {
        .heading = invitation,
        .text = rematch->peer,
        .buttons = {[SLOT_NO] = {_("_Decline"), "win.rematch-decline", FALSE},
                    [SLOT_YES] = {_("_Accept"), "win.rematch-accept", TRUE},
                    [SLOT_REVIEW] = {_("Re_view"), "win.review", FALSE}},
    };
    if (rematch->room) {
        content.text = rematch->watchable ? _("The room can watch.") : _("The room cannot watch.");
    }
    if (rematch->room && rematch->watchable && !rematch->must_be_public) {
        content.buttons[SLOT_OTHERWISE] =
            (BarButton){_("Play _Unwatched"), "win.rematch-accept-unwatched", FALSE};
    }
    table_window_show_strip(window, &content);
}

static void show_end(TableWindow *window, const MatchView *rematch, guint seconds_left)
{
    g_autofree char *countdown = g_strdup_printf(
        ngettext("Closing in %u second. Any click or key stops this.",
                 "Closing in %u seconds. Any click or key stops this.", seconds_left),
        seconds_left);
    BarContent content = {
        .buttons = {[SLOT_YES] = {_("Re_match"), "win.rematch", TRUE},
                    [SLOT_REVIEW] = {_("Re_view"), "win.review", FALSE}},
    };
    if (rematch) {
        content.text = rematch->status;
    } else if (seconds_left > 0) {
        content.text = countdown;
    }
    if (rematch && rematch->phase != MATCH_CLOSED) {
        content.buttons[SLOT_NO] = (BarButton){_("_Cancel"), "win.rematch-cancel", FALSE};
    }
    table_window_show_strip(window, &content);
}

static void show_interval(TableWindow *window, const MatchView *view)
{
    guint seconds = ticker_seconds_until(standing_moment(view->next_game_at));
    g_autofree char *countdown =
        g_strdup_printf(ngettext("The next game starts in %u second.",
                                 "The next game starts in %u seconds.", seconds),
                        seconds);
    BarContent content = {
        .text = seconds > 0 ? countdown : _("The series goes on."),
        .buttons = {[SLOT_YES] = {_("_Next Game"), "win.rematch", TRUE},
                    [SLOT_REVIEW] = {_("Re_view"), "win.review", FALSE}},
    };
    if (seconds > 0) {
        content.buttons[SLOT_NO] = (BarButton){_("_Wait"), "win.hold-series", FALSE};
    }
    table_window_show_strip(window, &content);
}

void duel_messages_show(TableWindow *window, const MatchView *view, const MatchView *rematch,
                        guint seconds_left)
{
    if (view->phase == MATCH_PLAYING) {
        show_play(window, view);
    } else if (rematch && rematch->phase == MATCH_INVITED) {
        show_rematch_invitation(window, rematch);
    } else if (!rematch && view->series_goes_on) {
        show_interval(window, view);
    } else {
        show_end(window, rematch, seconds_left);
    }
}
