/* All that the web site reads from a browser or an operator. */
#include <string.h>

#include "client/bot/web/catalogues.h"
#include "client/bot/web/documents.h"
#include "client/bot/web/parsing.h"

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size)
{
    g_autofree char *text = g_strndup(size ? (const char *)data : "", size);
    Pass pass;
    if (parse_pass(text, &pass)) {
        g_autofree char *again = g_strconcat(pass.token, *pass.key ? "." : "", pass.key, NULL);
        g_assert_cmpstr(again, ==, text);
    }

    PageChoice choice;
    if (parse_choice(text, &choice)) {
        g_assert_true(g_str_has_prefix(text, page_verb_names[choice.verb]));
        g_assert_cmpuint(choice.moves, <=, MAX_MOVES);
    }

    g_assert_nonnull(catalogue_languages[parse_language(text, catalogue_languages)]);
    const char *type = NULL;
    if (document_find(text, &type))
        g_assert_null(strstr(text, ".html"));

    if (!g_utf8_validate(text, -1, NULL))
        return 0;
    g_autoptr(GSocketAddress) address = parse_listen_address(text, NULL);
    g_autofree char *url = parse_site_url(text, NULL);
    if (url) {
        g_assert_true(g_uri_is_valid(url, G_URI_FLAGS_NONE, NULL));
        g_assert_true(g_str_has_suffix(url, "/"));
        g_assert_null(strpbrk(url, "#? \n"));
    }
    return 0;
}
