#include "plugin/core/seats/chat/dialogue/words.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "plugin/core/seats/chat/dialogue/typing.h"

#define LONGEST_REQUEST 2000

static const struct {
    const char *word;
    const char *others;
} words[GUEST_MEANINGS] = {
    /* Translators: a guest types these on a phone, so keep them short and in lower case. Each list
     * has other ways to say the word before it, as many as your language needs. */
    [GUEST_YES] = {NC_("guest types", "yes"),
                   NC_("guest types", "y, ya, yeah, yea, yep, yup, ok, okay, k, sure, of course, "
                                      "why not, go, let's go, alright, yes sure, ok sure")},
    [GUEST_NO] = {NC_("guest types", "no"), NC_("guest types", "n, nope, nah, not now")},
    [GUEST_PLAY] = {NC_("guest types", "play"),
                    NC_("guest types", "let's play, play again, rematch, new game, "
                                       "another game")},
    [GUEST_BOARD] = {NC_("guest types", "board"),
                     NC_("guest types", "show the board, score, whose turn, whose turn is it")},
    [GUEST_TEXT] = {NC_("guest types", "text"), NULL},
    [GUEST_PICTURE] = {NC_("guest types", "picture"), NULL},
    [GUEST_HELP] = {NC_("guest types", "help"), NC_("guest types", "rules, how to play")},
    [GUEST_DRAW] = {NC_("guest types", "draw"), NULL},
    [GUEST_RESIGN] = {NC_("guest types", "resign"),
                      NC_("guest types", "quit, I resign, give up, I give up")},
    [GUEST_STOP] = {NC_("guest types", "stop"), NC_("guest types", "unsubscribe")},
    [GUEST_LINK] = {NC_("guest types", "link"), NULL},
    [GUEST_TOP] = {NC_("guest types", "top"), NULL},
    [GUEST_STATS] = {NC_("guest types", "stats"), NULL},
};

/* Translators: ways to say "play" that mean a game only soon after one. */
static const char encores[] = NC_("guest types", "again, one more, start");
/* Translators: single words that change nothing about a move or a word beside them. */
static const char courtesies[] =
    NC_("guest types", "please, pls, plz, thanks, thx, ok, okay, yes, yeah, sure, lol, haha");
/* Translators: single words that people put around a move. They then get "Did you mean C7?". */
static const char hedges[] =
    NC_("guest types", "I, I'll, will, take, try, go, with, pick, play, open, guess, think, maybe, "
                       "then, now, how, about, let's, my, move, is, cell, column, col, hmm, um");

const char *guest_input_translate(const char *word)
{
    return g_dpgettext2(GETTEXT_PACKAGE, "guest types", word);
}

const char *guest_input_word(GuestMeaning meaning)
{
    return guest_input_translate(words[meaning].word);
}

/* Both languages' entries, each between commas. */
static char *spell_out(const char *list)
{
    g_autofree char *both = g_strjoin(",", "", list, guest_input_translate(list), "", NULL);
    g_auto(GStrv) entries = g_strsplit(both, ",", -1);
    for (char **entry = entries; *entry; entry++) {
        g_autofree char *typed = *entry;
        *entry = typing_simplify(typed);
    }
    return g_strjoinv(",", entries);
}

static gboolean is_among(const char *simple, const char *spelled_out)
{
    g_autofree char *entry = g_strconcat(",", simple, ",", NULL);
    return *simple && strstr(spelled_out, entry);
}

static gboolean is_listed(const char *simple, const char *list)
{
    g_autofree char *entries = list ? spell_out(list) : NULL;
    return list && is_among(simple, entries);
}

gboolean guest_words_is_encore(const char *simple)
{
    return is_listed(simple + (*simple == '/'), encores);
}

static gboolean has_meaning(const char *simple, GuestMeaning meaning)
{
    return is_listed(simple, words[meaning].word) || is_listed(simple, words[meaning].others);
}

/* "yesss" and "nooo". */
static char *unstretch(const char *simple)
{
    GString *short_form = g_string_new(NULL);
    gunichar last = 0;
    for (const char *at = simple; *at; at = g_utf8_next_char(at)) {
        if (g_utf8_get_char(at) != last)
            g_string_append_unichar(short_form, last = g_utf8_get_char(at));
    }
    return g_string_free(short_form, FALSE);
}

GuestMeaning guest_words_find(const char *simple)
{
    /* Other chat services have taught people to put a slash before a command. */
    simple += *simple == '/';
    g_autofree char *short_form = unstretch(simple);
    for (GuestMeaning meaning = GUEST_YES; meaning < GUEST_MEANINGS; meaning++) {
        gboolean may_stretch = meaning == GUEST_YES || meaning == GUEST_NO;
        if (has_meaning(simple, meaning) ||
            (may_stretch && !g_str_equal(short_form, simple) && has_meaning(short_form, meaning)))
            return meaning;
    }
    return guest_words_is_encore(simple) ? GUEST_PLAY : GUEST_CONVERSATION;
}

static const char *skip_prefix(const char *simple, const char *prefix)
{
    const char *rest = g_str_has_prefix(simple, prefix) ? simple + strlen(prefix) : "-";
    return *rest == ' ' ? rest + 1 : *rest ? NULL : rest;
}

const char *guest_words_skip(const char *simple, const char *word)
{
    if (!word)
        return NULL;
    simple += *simple == '/';
    g_autofree char *translated = typing_simplify(guest_input_translate(word));
    const char *rest = skip_prefix(simple, translated);
    return rest ? rest : skip_prefix(simple, word);
}

const char *guest_words_skip_play(const char *simple)
{
    return guest_words_skip(simple, words[GUEST_PLAY].word);
}

static char *drop_listed(const char *simple, const char *list)
{
    g_autofree char *entries = spell_out(list);
    g_auto(GStrv) typed = g_strsplit(simple, " ", -1);
    GString *kept = g_string_new(NULL);
    for (char **word = typed; *word; word++) {
        if (!is_among(*word, entries))
            g_string_append_printf(kept, "%s%s", kept->len ? " " : "", *word);
    }
    return g_string_free(kept, FALSE);
}

char *guest_words_drop_courtesies(const char *simple)
{
    return drop_listed(simple, courtesies);
}

char *guest_words_drop_hedges(const char *simple)
{
    return drop_listed(simple, hedges);
}

gboolean guest_words_may_ask(const char *text)
{
    if (strnlen(text, LONGEST_REQUEST) == LONGEST_REQUEST || !g_utf8_validate(text, -1, NULL))
        return FALSE;
    g_autofree char *own = typing_own_words(text, NULL);
    g_autofree char *simple = typing_simplify(g_strdelimit(own, "?", ' '));
    g_autofree char *plain = guest_words_drop_courtesies(simple);
    return (guest_words_find(plain) == GUEST_PLAY && !guest_words_is_encore(plain)) ||
           guest_words_skip_play(plain);
}
