#include "plugin/core/room/room-lines.h"

#include <glib/gi18n-lib.h>

#include "plugin/core/match/status.h"
#include "plugin/core/seats/chat/dialogue/board-text.h"
#include "plugin/core/seats/chat/dialogue/words.h"

/* Rooms with a rate limit refuse a message of more than 24 lines. */
#define POSTED_ROWS 20

/* The terms of a game with one variant name it already. */
static char *with_game(const GameTerms *terms, char *sentence)
{
    g_autofree char *owned = sentence;
    return terms->rules->variant_count > 1 ? status_with_title(terms->rules, sentence)
                                           : g_steal_pointer(&owned);
}

/* Takes `line` over. */
static char *with_watching(char *line, RoomBot bot)
{
    if (bot != ROOM_BOT_SEATS_AND_SHOWS)
        return line;
    g_autofree char *owned = line;
    /* Translators: sentences that invite to a game, and a word to type. */
    return g_strdup_printf(_("%s For a link to look on, write “%s”."), line,
                           guest_input_translate(ROOM_WATCH_WORD));
}

char *room_line_waiting(const char *nick, const GameTerms *terms, RoomBot bot)
{
    g_autofree char *described = game_terms_describe(terms);
    char *line =
        bot == ROOM_HAS_NO_BOT
            /* Translators: a nick, then terms such as "Quick field, 30 s a click". */
            ? g_strdup_printf(_("%s is waiting for an opponent (%s). Play with Parlour."), nick,
                              described)
            /* Translators: a nick, terms such as "Quick field, 30 s a click", and a word. */
            : g_strdup_printf(_("%s is waiting for an opponent (%s). Write “%s” to play."), nick,
                              described, guest_input_translate(ROOM_JOIN_WORD));
    return with_game(terms, with_watching(line, bot));
}

char *room_line_call(const char *nick, const GameTerms *terms, RoomBot bot)
{
    g_autofree char *described = game_terms_describe(terms);
    char *line =
        bot == ROOM_HAS_NO_BOT
            /* Translators: a nick, then terms such as "Quick field, 30 s a click". */
            ? g_strdup_printf(_("%s opens a tournament (%s). Join it with Parlour."), nick,
                              described)
            /* Translators: a nick, terms such as "Quick field, 30 s a click", and a word. */
            : g_strdup_printf(_("%s opens a tournament (%s). Write “%s” to play."), nick, described,
                              guest_input_translate(ROOM_JOIN_WORD));
    return with_game(terms, with_watching(line, bot));
}

/* The link is on a line of its own, so that nothing clings to it. */
char *room_line_watch(const Rules *rules, const char *one, const char *other, const char *link)
{
    g_autofree char *plain =
        guest_make_plain(g_strdup_printf(_("Watch %s against %s:"), one, other));
    g_autofree char *titled = status_with_title(rules, plain);
    return g_strjoin("\n", titled, link, NULL);
}

static char *heading_of(const Overview *overview, const Tournament *tournament)
{
    /* Tonight's table counts every game. */
    if (!tournament)
        return g_strdup_printf(_("%s: %s"), "Parlour", _("tonight’s table"));
    g_autofree char *sentence =
        tournament->stage == TOURNAMENT_FINISHED
            ? g_strdup_printf(_("%s wins the tournament"),
                              overview_name(overview, &tournament->table[0].key))
            : g_strdup(_("the tournament so far"));
    return status_with_title(tournament->terms.rules, sentence);
}

char *room_line_table(const Overview *overview, const Tournament *tournament)
{
    const Standing *rows = tournament ? tournament->table : (const void *)overview->table->data;
    guint count = tournament ? tournament->count : overview->table->len;
    if (count == 0)
        return NULL;
    GString *text = g_string_new(NULL);
    g_autofree char *heading = heading_of(overview, tournament);
    g_string_append(text, heading);
    for (guint i = 0; i < MIN(count, POSTED_ROWS); i++) {
        g_autofree char *points = points_to_text(rows[i].halves);
        g_string_append_printf(text, "\n%u. %s: %s/%u", rows[i].rank,
                               overview_name(overview, &rows[i].key), points, rows[i].played);
        if (overview_level(overview, &rows[i].key))
            g_string_append_printf(text, " (%s)", _("bot"));
    }
    if (count > POSTED_ROWS)
        g_string_append(text, "\n…");
    return g_string_free(text, FALSE);
}
