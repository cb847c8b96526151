/* Forty bits in Crockford's base 32. From the top: 2 of version, 11 of salt, 17 of level and secret
 * under a mask made from the salt, and 10 that make the whole a multiple of a prime. */
#include "plugin/games/mastermind/rules/share.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define ALPHABET "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
#define SYMBOLS 8
#define SYMBOL_BITS 5
#define VERSION 1
#define PUZZLES (MASTERMIND_LEVELS * CODE_COUNT)
#define CHECK_ROOM 1024
/* No wrong symbol, and no two neighbours exchanged, can leave a multiple of this. */
#define CHECK_PRIME 1021

G_DEFINE_QUARK(parlour - share - error, share_error)

static guint32 mask_for(int salt)
{
    return (((guint32)salt + 1) * 0x9E3779B1U >> 15) % PUZZLES;
}

char *share_encode(MastermindSetup setup)
{
    guint32 puzzle = (setup.level * CODE_COUNT + setup.secret) ^ mask_for(setup.salt);
    guint64 value = (guint64)VERSION * MASTERMIND_SALTS + (guint64)setup.salt;
    value = (value * (guint64)PUZZLES + puzzle) * CHECK_ROOM;
    value += (CHECK_PRIME - value % CHECK_PRIME) % CHECK_PRIME;
    GString *text = g_string_new(NULL);
    for (int i = 0; i < SYMBOLS; i++, value >>= SYMBOL_BITS)
        g_string_prepend_c(text, ALPHABET[value % (1U << SYMBOL_BITS)]);
    g_string_insert_c(text, SYMBOLS / 2, '-');
    return g_string_free(text, FALSE);
}

/* Chat clients turn hyphens into dashes, and copying brings invisible marks along. */
static gboolean is_filler(gunichar c)
{
    GUnicodeType type = g_unichar_type(c);
    return g_unichar_isspace(c) || type == G_UNICODE_DASH_PUNCTUATION || type == G_UNICODE_FORMAT;
}

static int symbol_value(gunichar c)
{
    if (c > G_MAXINT8)
        return -1;
    char symbol = g_ascii_toupper((char)c);
    if (symbol == 'O')
        return 0;
    if (symbol == 'I' || symbol == 'L')
        return 1;
    const char *alphabet = ALPHABET;
    const char *found = strchr(alphabet, symbol);
    return found ? (int)(found - alphabet) : -1;
}

static gboolean read_symbols(const char *text, guint64 *value, GError **error)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    int count = 0;
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (is_filler(c))
            continue;
        int symbol = symbol_value(c);
        if (symbol < 0) {
            g_autofree char *wrong = g_utf8_substring(at, 0, 1);
            g_set_error(error, SHARE_ERROR, SHARE_ERROR_MISTYPED,
                        _("“%s” is never part of a game code."), wrong);
            return FALSE;
        }
        *value = *value << SYMBOL_BITS | (guint64)symbol;
        count++;
    }
    if (count != SYMBOLS) {
        g_set_error(error, SHARE_ERROR, SHARE_ERROR_MISTYPED,
                    _("A game code has eight letters and digits; this one has %d."), count);
    }
    return count == SYMBOLS;
}

gboolean share_decode(const char *text, MastermindSetup *setup, GError **error)
{
    guint64 value = 0;
    if (!read_symbols(text, &value, error))
        return FALSE;
    guint32 payload = (guint32)(value / CHECK_ROOM);
    guint32 version = payload / PUZZLES / MASTERMIND_SALTS;
    if (value % CHECK_PRIME != 0 || version < VERSION) {
        g_set_error_literal(error, SHARE_ERROR, SHARE_ERROR_MISTYPED,
                            _("This game code has a typing mistake in it."));
        return FALSE;
    }
    if (version > VERSION) {
        g_set_error_literal(error, SHARE_ERROR, SHARE_ERROR_NEWER,
                            _("This game code needs a newer version of Parlour."));
        return FALSE;
    }
    setup->salt = (int)(payload / PUZZLES % MASTERMIND_SALTS);
    guint32 puzzle = payload % PUZZLES ^ mask_for(setup->salt);
    setup->level = (MastermindLevel)(puzzle / CODE_COUNT);
    setup->secret = (Code)(puzzle % CODE_COUNT);
    return TRUE;
}
