#include "protocol/game/rules.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_GAMES 16

static const Rules *games[MAX_GAMES + 1];

void rules_register(const Rules *rules)
{
    guint index = 0;
    while (games[index] && !g_str_equal(games[index]->id, rules->id))
        index++;
    g_assert(index < MAX_GAMES);
    games[index] = rules;
}

const Rules *rules_nth(guint index)
{
    return games[MIN(index, MAX_GAMES)];
}

const Rules *rules_find(const char *id)
{
    const Rules *const *game = games;
    while (*game && g_strcmp0((*game)->id, id) != 0)
        game++;
    return *game;
}

static void add_alternative(GString *list, const char *name, gboolean is_last)
{
    if (list->len > 0)
        /* Translators: between the last two of several names. */
        g_string_append(list, is_last ? _(" or ") : ", ");
    g_string_append(list, name);
}

const Rules *rules_parse(const char *name, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    for (const Rules *const *game = games; *game; game++) {
        if (g_ascii_strcasecmp(name, (*game)->id) == 0)
            return *game;
        add_alternative(known, (*game)->id, !game[1]);
    }
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                _("There is no game “%s”. Choose %s."), name, known->str);
    return NULL;
}

gboolean rules_parse_variant(const Rules *rules, const char *name, guint *variant, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    for (guint i = 0; i < rules->variant_count; i++) {
        if (g_ascii_strcasecmp(name, rules->variants[i].name) == 0) {
            *variant = i;
            return TRUE;
        }
        add_alternative(known, rules->variants[i].name, i + 1 == rules->variant_count);
    }
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                _("There is no field “%s”. Choose %s."), name, known->str);
    return FALSE;
}

const char *rules_title(const Rules *rules)
{
    return _(rules->title);
}

void moves_pack(const Rules *rules, const Move *moves, guint count, guint8 *bytes)
{
    guint size = rules->move_size;
    for (guint i = 0; i < count * size; i++)
        bytes[i] = (guint8)(moves[i / size] >> 8 * (size - 1 - i % size));
}

void moves_unpack(const Rules *rules, const guint8 *bytes, guint count, Move *moves)
{
    memset(moves, 0, count * sizeof(Move));
    for (guint i = 0; i < count * rules->move_size; i++)
        moves[i / rules->move_size] = (Move)(moves[i / rules->move_size] << 8 | bytes[i]);
}

/* Member by member, so that the padding stays zero. */
static void update_standing(Position *position)
{
    GameStanding standing = position->rules->standing(position);
    position->standing.turn = standing.turn;
    position->standing.is_over = standing.is_over;
    position->standing.leader = standing.leader;
    memcpy(position->standing.score, standing.score, sizeof standing.score);
}

void position_start(Position *position, const Rules *rules, guint variant)
{
    memset(position, 0, sizeof *position);
    position->rules = rules;
    position->variant = variant;
    position->last_move = NO_MOVE;
    position->last_by = PLAYER_NONE;
    rules->start(position);
    update_standing(position);
}

const Variant *position_variant(const Position *position)
{
    return &position->rules->variants[position->variant];
}

gboolean position_allows(const Position *position, guint move)
{
    return !position->standing.is_over && move < position_variant(position)->move_limit &&
           (!position->rules->is_legal || position->rules->is_legal(position, (Move)move));
}

void position_apply(Position *position, Move move, const void *prepared, const Seed *seed)
{
    position->rules->apply(position, move, prepared, seed);
    position->moves++;
    position->last_move = move;
    position->last_by = position->standing.turn;
    update_standing(position);
}

Move position_random_move(const Position *position, guint32 random)
{
    if (!position->rules->is_legal)
        return (Move)(random % position_variant(position)->move_limit);
    g_autoptr(GArray) legal = g_array_new(FALSE, FALSE, sizeof(Move));
    for (guint each = 0; each < position_variant(position)->move_limit; each++) {
        Move move = (Move)each;
        if (position_allows(position, move))
            g_array_append_val(legal, move);
    }
    g_assert(legal->len > 0);
    return g_array_index(legal, Move, random % legal->len);
}
