/* The table of the Mastermind race. A move is a Code. */
#include <glib/gi18n-lib.h>
#include <string.h>

#include "plugin/games/mastermind/race/opponent.h"
#include "plugin/games/mastermind/race/race.h"
#include "plugin/games/mastermind/race/wording.h"

static void start(Position *position)
{
    Lane *lanes = (Lane *)position->state.bytes;
    lanes[PLAYER_A] = lanes[PLAYER_B] = (Lane){0};
}

/* The whole text must be the guess, whose digits may stand apart. A digit that is no peg, or one
 * peg more or less, is taken for a slip; any other number is conversation. */
static MoveReading read_move(const Position *position, const char **text, Move *move, char **why)
{
    g_autoptr(GString) digits = g_string_new(*text);
    g_string_replace(digits, " ", "", 0);
    const char *allowed = digits->len == CODE_PEGS ? "0123456789" : "12345678";
    if (strspn(digits->str, allowed) != digits->len || ABS((int)digits->len - CODE_PEGS) > 1)
        return READ_NOTHING;
    *text += strlen(*text);
    if (code_from_digits(digits->str, move))
        return READ_MOVE;
    *why = g_strdup(_("A guess is five digits from 1 to 8, such as 11223."));
    return READ_MISTAKE;
}

static char *explain(const Position *position)
{
    return g_strdup(
        _("Each player breaks a code of their own: five digits from 1 to 8, which may repeat. A "
          "guess gets a black mark for each digit in the right place, and a grey one for each in "
          "the wrong place. Take turns: the fewer guesses win, and there are twelve rounds."));
}

static const Variant variants[] = {{
    .name = "standard",
    .title = NC_("field", "Standard"),
    .description = N_("Five pegs"),
    .move_limit = CODE_COUNT,
}};

const Rules mastermind_rules = {
    .id = "mastermind",
    .title = N_("Mastermind Race"),
    .pitch = N_("Mastermind, a race to break a code"),
    .play_word = NC_("guest types", "play mastermind"),
    .move_hint = N_("send five digits, such as 11223"),
    .move_help = N_("Send a guess of five digits from 1 to 8, such as 11223."),
    .variants = variants,
    .variant_count = G_N_ELEMENTS(variants),
    .move_size = 2,
    .start = start,
    .standing = race_standing,
    .apply = race_apply,
    .read_move = read_move,
    .describe = race_describe,
    .explain = explain,
    .choose = race_choose,
};
