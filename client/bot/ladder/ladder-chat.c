#include "client/bot/ladder/ladder-chat.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "client/bot/answer-limit.h"
#include "client/bot/ladder/ladder-words.h"
#include "plugin/core/seats/chat/dialogue/typing.h"
#include "plugin/core/seats/chat/input.h"
#include "protocol/game/attributes.h"

#define ROWS 10

struct LadderChat {
    BotChat *chat;
    const BotRooms *rooms;
    Ladder *ladder;
    char *url;
    AnswerLimit *limit;
};

static char *tell_top(const LadderChat *self)
{
    GString *text = g_string_new(NULL);
    for (guint game = 0; rules_nth(game); game++) {
        g_autoptr(GArray) rows = ladder_top(self->ladder, rules_nth(game));
        if (rows->len > 0)
            g_string_append_printf(text, "%s\n", rules_title(rules_nth(game)));
        for (guint i = 0; i < MIN(rows->len, ROWS); i++) {
            const LadderRow *row = &g_array_index(rows, LadderRow, i);
            guint games = ladder_row_games(row);
            /* Translators: a rank, a name, a rating and a number of games. */
            g_string_append_printf(text,
                                   g_dngettext(GETTEXT_PACKAGE, "%u. %s: %.0f (%u game)\n",
                                               "%u. %s: %.0f (%u games)\n", games),
                                   row->rank, row->name, row->rating.rating, games);
        }
    }
    if (text->len == 0)
        g_string_append_printf(text, "%s ", _("Nobody is on the ladder yet."));
    g_autofree char *listing = ladder_words_on_listing(READ_IN_CHAT);
    g_string_append(text, listing);
    if (self->url)
        g_string_append_printf(text, "\n%s%s", self->url, LADDER_TOP_PAGE);
    return g_string_free(text, FALSE);
}

static char *tell_stats(const LadderChat *self, const char *person)
{
    g_autofree char *token = ladder_token(self->ladder, person);
    if (!token)
        return g_strdup(_("No game of yours has counted yet. Games against other people count, and "
                          "games against me do not."));
    GString *text = g_string_new(NULL);
    g_autofree char *name = NULL;
    for (guint game = 0; rules_nth(game); game++) {
        g_auto(LadderRow) row = {0};
        if (!ladder_find(self->ladder, rules_nth(game), token, &row))
            continue;
        g_string_append_printf(text, _("%s: rating %.0f; won %u, drawn %u, lost %u"),
                               rules_title(rules_nth(game)), row.rating.rating, row.wins, row.draws,
                               row.losses);
        if (row.rank)
            g_string_append_printf(text, _("; rank %u"), row.rank);
        g_string_append_c(text, '\n');
        g_free(name);
        name = g_steal_pointer(&row.name);
    }
    g_autofree char *listing = ladder_words_on_name(name, READ_IN_CHAT);
    g_string_append(text, listing);
    if (self->url)
        g_string_append_printf(text, "\n%s%s?id=%s", self->url, LADDER_STATS_PAGE, token);
    return g_string_free(text, FALSE);
}

static char *set_name(const LadderChat *self, const char *person, const char *name)
{
    g_autoptr(GError) error = NULL;
    return ladder_set_name(self->ladder, person, name, &error)
               ? ladder_words_on_name(name, READ_IN_CHAT)
               : g_strdup(error->message);
}

/* What follows those words, as it was typed; or NULL if the line does not begin with them. */
static char *text_after(const char *own, const char *words)
{
    for (const char *end = own; *end;) {
        end += 1 + strcspn(end + 1, " ");
        g_autofree char *start = g_strndup(own, end - own);
        g_autofree char *simple = typing_simplify(start);
        if (g_strcmp0(guest_words_skip(simple, words), "") == 0)
            return player_name_clean(end);
    }
    return NULL;
}

static gboolean is_just(const char *own, const char *words)
{
    g_autofree char *rest = text_after(own, words);
    g_autofree char *simple = rest ? typing_simplify(rest) : NULL;
    g_autofree char *plain = rest ? guest_words_drop_courtesies(simple) : NULL;
    return plain && !*plain;
}

/* One's own figures always go in private. So does the ladder, if the room has just had it. */
static gboolean on_line(const ChatLine *line, void *data)
{
    LadderChat *self = data;
    if (strlen(line->text) > GUEST_INPUT_MAX_BYTES)
        return FALSE;
    g_autofree char *own = typing_own_words(line->text, NULL);
    g_autofree char *name = text_after(own, LIST_AS_WORDS);
    GuestMeaning meaning = guest_input_read(own).meaning;
    gboolean lacks_name = is_just(own, LIST_WORDS);
    if (meaning != GUEST_TOP && meaning != GUEST_STATS && !name && !lacks_name &&
        !is_just(own, UNLIST_WORDS))
        return FALSE;
    g_autofree char *speaker =
        line->nick ? g_strjoin("/", line->peer, line->nick, NULL) : g_strdup(line->peer);
    if ((line->nick && !bot_rooms_is_dealer(self->rooms, line->peer)) ||
        !answer_limit_take(self->limit, speaker, ANSWERS_A_PERIOD))
        return TRUE;
    const char *person = bot_rooms_person(self->rooms, speaker);
    g_autofree char *answer = NULL;
    if (meaning == GUEST_TOP)
        answer = tell_top(self);
    else if (!person)
        answer = g_strdup(_("This room does not tell me who you are, so its games do not count. "
                            "Write to me at my own address."));
    else if (meaning == GUEST_STATS)
        answer = tell_stats(self, person);
    else
        answer = lacks_name ? ladder_words_on_listing(READ_IN_CHAT) : set_name(self, person, name);
    if (line->nick && meaning == GUEST_TOP && answer_limit_take(self->limit, line->peer, 1))
        bot_chat_say(self->chat, PEER_ROOM, line->peer, answer, NULL);
    else
        bot_chat_say(self->chat, line->nick ? PEER_OCCUPANT : line->kind, speaker, answer, NULL);
    return TRUE;
}

LadderChat *ladder_chat_new(BotChat *chat, const BotRooms *rooms, Ladder *ladder, const char *url)
{
    LadderChat *self = g_new(LadderChat, 1);
    *self = (LadderChat){.chat = chat, .rooms = rooms, .ladder = ladder, .url = g_strdup(url)};
    self->limit = answer_limit_new();
    bot_chat_add_filter(chat, on_line, self);
    return self;
}

void ladder_chat_free(LadderChat *self)
{
    bot_chat_remove_filter(self->chat, self);
    answer_limit_free(self->limit);
    g_free(self->url);
    g_free(self);
}
