#include "plugin/core/seats/page/link-lines.h"

#include <glib/gi18n-lib.h>

#include "plugin/core/seats/chat/dialogue/board-text.h"
#include "plugin/core/seats/page/page-seat.h"

#define KEY_TOLD_LINK "told-link"
#define KEY_ASKS_LINK "asks-link"
#define KEY_TOLD_TURN "told-turn"

static gboolean get_flag(const Seat *chat, const char *key)
{
    return g_key_file_get_boolean(match_file_keys(chat->file), chat->group, key, NULL);
}

/* A link that plays is never said before a whole room. */
static PageSeat *page_of(const Seat *chat)
{
    return chat->policy->pages && !get_flag(chat, SEAT_KEY_IN_PUBLIC)
               ? page_seat_find(chat->match, chat->place)
               : NULL;
}

static void set_flag(Seat *chat, const char *key, gboolean value)
{
    if (value == get_flag(chat, key))
        return;
    g_key_file_set_boolean(match_file_keys(chat->file), chat->group, key, value);
    match_file_touch(chat->file);
}

static gboolean is_in_play(const Seat *chat)
{
    return duel_state(chat->duel)->stage == STAGE_STARTED && !duel_is_over(chat->duel);
}

static gboolean is_on_turn(const Seat *chat)
{
    return duel_can_move(chat->duel, seat_player(chat));
}

gboolean link_lines_replace_boards(const Seat *chat)
{
    return page_of(chat) && page_seat_is_in_use(page_of(chat));
}

gboolean link_lines_hold_ending(const Seat *chat)
{
    return page_of(chat) && page_seat_is_open(page_of(chat)) && duel_is_over(chat->duel);
}

gboolean link_lines_ending_was_seen(const Seat *chat)
{
    return page_of(chat) && page_seat_has_shown_ending(page_of(chat));
}

gboolean link_lines_hear(Seat *chat, GuestMeaning meaning)
{
    if (!page_of(chat) || !is_in_play(chat))
        return FALSE;
    if (meaning == GUEST_MOVES || meaning == GUEST_BOARD || meaning == GUEST_TEXT ||
        meaning == GUEST_PICTURE)
        page_seat_set_aside(page_of(chat));
    if (meaning != GUEST_LINK && !(meaning == GUEST_PLAY && link_lines_replace_boards(chat)))
        return FALSE;
    set_flag(chat, KEY_ASKS_LINK, TRUE);
    return TRUE;
}

void link_lines_follow(Seat *chat)
{
    if (!page_of(chat) || duel_is_behind(chat->duel))
        return;
    if (!is_on_turn(chat))
        set_flag(chat, KEY_TOLD_TURN, FALSE);
    /* After a rematch on the page. */
    if (page_seat_is_open(page_of(chat)) && !get_flag(chat, KEY_TOLD_LINK))
        set_flag(chat, KEY_TOLD_LINK, TRUE);
}

gboolean link_lines_are_owed(const Seat *chat)
{
    if (!page_of(chat) || !is_in_play(chat) || duel_is_behind(chat->duel))
        return FALSE;
    gboolean misses_turn = link_lines_replace_boards(chat) && !page_seat_is_open(page_of(chat)) &&
                           is_on_turn(chat) && !get_flag(chat, KEY_TOLD_TURN);
    return misses_turn || get_flag(chat, KEY_ASKS_LINK) || !get_flag(chat, KEY_TOLD_LINK);
}

/* The link is added afterwards, on a line of its own, so that nothing clings to it. */
static char *introduce_link(const Seat *chat)
{
    const Rules *rules = duel_position(chat->duel)->rules;
    const char *opponent = duel_state(chat->duel)->sides[player_other(seat_player(chat))].name;
    if (!get_flag(chat, KEY_TOLD_LINK))
        /* Translators: a game, such as "MineField, a Minesweeper duel"; a name; a word to type. */
        return g_strdup_printf(_("This is %s, against %s. Open the link to play, or write “%s” to "
                                 "play in this chat."),
                               _(rules->pitch), opponent, guest_input_word(GUEST_BOARD));
    if (get_flag(chat, KEY_ASKS_LINK))
        return g_strdup(_("Here is your board. Whoever has this link can move for you."));
    /* Translators: a game's title, and the opponent's name. A link follows. */
    return g_strdup_printf(_("Your turn at %s against %s."), rules_title(rules), opponent);
}

char *link_lines_take(Seat *chat)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *words = guest_make_plain(introduce_link(chat));
    g_autofree char *link = page_seat_link(page_of(chat), LINK_PLAYS, &error);
    set_flag(chat, KEY_TOLD_LINK, TRUE);
    set_flag(chat, KEY_ASKS_LINK, FALSE);
    if (is_on_turn(chat) && !page_seat_is_open(page_of(chat)))
        set_flag(chat, KEY_TOLD_TURN, TRUE);
    if (link)
        return g_strjoin("\n", words, link, NULL);
    account_report(chat->account, error->message);
    page_seat_set_aside(page_of(chat));
    return NULL;
}
