#include "plugin/games/minefield/duel/duel-messages.h"

#include <glib/gi18n.h>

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

static void show_play(TableWindow *window, const MatchView *view)
{
    g_autofree char *offer = duel_messages_offer(view);
    BarContent content = {
        .heading = offer,
        .buttons = {[1] = {_("Offer a _Draw"), "win.draw", FALSE},
                    [2] = {_("_Resign"), "win.resign", FALSE}},
    };
    if (view->ask_public) {
        content.buttons[1] = (BarButton){_("Play in _Public"), "win.go-public", TRUE};
    } else if (view->can_claim) {
        content.heading = _("You may claim the win, or wait.");
        content.buttons[1] = (BarButton){_("_Claim the Win"), "win.claim", FALSE};
    } else if (view->draw == OFFER_THEIRS) {
        content.text = view->can_click ? _("To decline, play on.") : NULL;
        content.buttons[1] = (BarButton){_("Accept the _Draw"), "win.draw", TRUE};
    } else if (view->adjournment == OFFER_THEIRS) {
        content.text = _("Then nobody can claim the win.");
        content.buttons[1] = (BarButton){_("_Adjourn"), "win.adjourn", TRUE};
    } else if (view->draw == OFFER_MINE) {
        content.text = _("You have offered a draw.");
    } else if (view->adjournment == OFFER_MINE) {
        content.text = _("You have asked to adjourn.");
    } else if (view->adjournment == OFFER_AGREED) {
        content.text = _("Adjourned: nobody can claim the win.");
    }
    table_window_show_strip(window, &content);
}

static void show_rematch_invitation(TableWindow *window, const MatchView *rematch)
{
    g_autofree char *invitation = duel_messages_rematch_invitation(rematch);
    BarContent content = {
        .heading = invitation,
        .text = rematch->peer,
        .buttons = {[1] = {_("_Decline"), "win.rematch-decline", FALSE},
                    [2] = {_("_Accept"), "win.rematch-accept", TRUE}},
    };
    if (rematch->room) {
        content.text = rematch->watchable ? _("The room can watch.") : _("The room cannot watch.");
    }
    if (rematch->room && rematch->watchable && !rematch->must_be_public) {
        content.buttons[0] =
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
        .buttons =
            {[1] = {_("Re_view"), "win.review", FALSE}, [2] = {_("Re_match"), "win.rematch", TRUE}},
    };
    if (rematch) {
        content.text = rematch->status;
    } else if (seconds_left > 0) {
        content.text = countdown;
    }
    if (rematch && rematch->phase != MATCH_CLOSED) {
        content.buttons[2] = (BarButton){_("_Cancel"), "win.rematch-cancel", FALSE};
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
    } else {
        show_end(window, rematch, seconds_left);
    }
}
