#include "client/bot/web/documents.h"

#include <glib/gi18n-lib.h>

#include "page-files.h"

/* board.html names each as {{name}}. */
static const struct {
    const char *name;
    const char *text;
} words[] = {
    {"loading", N_("Loading the game…")},
    {"needs-script", N_("This page needs JavaScript. You can also play by typing in the chat.")},
    {"no-game", N_("This link leads to no game. Check that it is whole, or ask for a new one in "
                   "the chat.")},
    {"no-link", N_("To play here, open the link that you got in the chat.")},
    {"offline", N_("No connection. Trying again…")},
    {"board", N_("Board")},
    {"play", N_("Play")},
    /* Translators: a button that confirms a tap; the cell's name follows, such as C7. */
    {"confirm", N_("Choose")},
    {"tap-again", N_("Tap it again to choose it.")},
    {"your-move", N_("Your guess")},
    {"erase", N_("Remove a peg")},
    {"send", N_("Evaluate the guess")},
    {"draw", N_("Offer a Draw")},
    {"accept-draw", N_("Accept the Draw")},
    {"resign", N_("Resign")},
    {"resign-question", N_("Resign this game?")},
    {"keep-playing", N_("Keep Playing")},
    {"claim", N_("Claim the Win")},
    {"rematch", N_("Rematch")},
    {"next-game", N_("Next Game")},
    {"rules", N_("Rules")},
};

/* Resources end in a zero byte, and last as long as the program. */
static const char *read_file(const char *name)
{
    g_autofree char *path = g_strconcat("/page/", name, NULL);
    g_autoptr(GBytes) bytes = g_resource_lookup_data(page_files_get_resource(), path, 0, NULL);
    return bytes ? g_bytes_get_data(bytes, NULL) : NULL;
}

const char *document_find(const char *name, const char **type)
{
    static const char *const types[][2] = {{".js", "text/javascript; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".svg", "image/svg+xml"}};
    for (gsize i = 0; i < G_N_ELEMENTS(types); i++) {
        *type = types[i][1];
        if (g_str_has_suffix(name, types[i][0]))
            return read_file(name);
    }
    return NULL;
}

char *document_frame(const char *language, const char *title, const char *body)
{
    g_autofree char *head = g_markup_printf_escaped(
        "<!DOCTYPE html>\n<html lang=\"%s\">\n<title>%s</title>\n", language, title);
    return g_strconcat(head, read_file("head.html"), body, "</html>\n", NULL);
}

char *document_board(const char *language)
{
    g_autoptr(GString) body = g_string_new(read_file("board.html"));
    for (gsize i = 0; i < G_N_ELEMENTS(words); i++) {
        g_autofree char *mark = g_strdup_printf("{{%s}}", words[i].name);
        g_autofree char *text = g_markup_escape_text(_(words[i].text), -1);
        g_string_replace(body, mark, text, 0);
    }
    return document_frame(language, "Parlour", body->str);
}
