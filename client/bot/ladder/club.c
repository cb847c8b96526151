#include "client/bot/ladder/club.h"

#include "client/bot/ladder/ladder-chat.h"
#include "client/bot/ladder/ladder-pages.h"
#include "client/bot/report.h"
#include "client/bot/service/bot-home.h"

struct Club {
    Ladder *ladder;
    Scorer *scorer;
    LadderChat *chat;
};

Club *club_open(BotSession *bot_session, WebSite *site)
{
    g_autofree char *path = bot_home_path(bot_session_address(bot_session), "ladder.ini");
    g_autoptr(GError) error = NULL;
    Ladder *ladder = ladder_open(path, &error);
    if (error)
        report("%s", error->message);
    if (!ladder)
        return NULL;
    Club *club = g_new(Club, 1);
    club->ladder = ladder;
    club->scorer = scorer_new(bot_session->core, bot_session->rooms, ladder);
    club->chat =
        ladder_chat_new(bot_session->chat, bot_session->rooms, ladder, bot_session->options->url);
    if (site)
        ladder_pages_add(site, ladder);
    return club;
}

void club_close(Club *club)
{
    ladder_chat_free(club->chat);
    scorer_free(club->scorer);
    ladder_free(club->ladder);
    g_free(club);
}

Scorer *club_scorer(const Club *club)
{
    return club->scorer;
}
