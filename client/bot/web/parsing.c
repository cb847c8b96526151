#include "client/bot/web/parsing.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MOST_LANGUAGES 32

const char *const page_verb_names[PAGE_VERBS] = {
    [PAGE_PLAY] = "play",     [PAGE_MOVE] = "move",   [PAGE_DRAW] = "draw",
    [PAGE_RESIGN] = "resign", [PAGE_CLAIM] = "claim", [PAGE_REMATCH] = "rematch",
};

gboolean parse_pass(const char *header, Pass *pass)
{
    if (!header)
        return FALSE;
    g_auto(GStrv) parts = g_strsplit(header, ".", 2);
    if (!token_is_valid(parts[0]) || (parts[1] && !token_is_valid(parts[1])))
        return FALSE;
    g_strlcpy(pass->token, parts[0], sizeof pass->token);
    g_strlcpy(pass->key, parts[1] ? parts[1] : "", sizeof pass->key);
    return TRUE;
}

gboolean parse_choice(const char *body, PageChoice *choice)
{
    g_auto(GStrv) words = g_strsplit(body, " ", 4);
    guint64 moves = 0;
    guint64 move = 0;
    if (g_strv_length(words) != 4 || !game_id_from_text(words[1], &choice->game) ||
        !g_ascii_string_to_unsigned(words[2], 10, 0, MAX_MOVES, &moves, NULL) ||
        !g_ascii_string_to_unsigned(words[3], 10, 0, G_MAXUINT16, &move, NULL))
        return FALSE;
    choice->moves = (guint)moves;
    choice->move = (guint)move;
    for (choice->verb = 0; choice->verb < PAGE_VERBS; choice->verb++) {
        if (g_str_equal(words[0], page_verb_names[choice->verb]))
            return TRUE;
    }
    return FALSE;
}

guint parse_language(const char *header, const char *const *languages)
{
    g_auto(GStrv) wishes = g_strsplit(header ? header : "", ",", MOST_LANGUAGES);
    guint best = 0;
    double best_weight = 0;
    for (char **wish = wishes; *wish; wish++) {
        const char *stated = strstr(g_strstrip(*wish), "q=");
        double weight = stated ? g_ascii_strtod(stated + 2, NULL) : 1;
        (*wish)[strcspn(*wish, "-; ")] = '\0';
        for (guint i = 0; languages[i]; i++) {
            if (weight > best_weight && g_ascii_strcasecmp(*wish, languages[i]) == 0) {
                best = i;
                best_weight = weight;
            }
        }
    }
    return best;
}

GSocketAddress *parse_listen_address(const char *text, GError **error)
{
    g_autoptr(GSocketConnectable) parsed = g_network_address_parse(text, 0, NULL);
    GNetworkAddress *named = (GNetworkAddress *)parsed;
    guint16 port = named ? g_network_address_get_port(named) : 0;
    GSocketAddress *address =
        port ? g_inet_socket_address_new_from_string(g_network_address_get_hostname(named), port)
             : NULL;
    if (!address)
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                    _("--listen takes an IP address and a port, such as 127.0.0.1:8080, and not "
                      "“%s”."),
                    text);
    return address;
}

char *parse_site_url(const char *text, GError **error)
{
    g_autoptr(GUri) uri = g_uri_parse(text, G_URI_FLAGS_NONE, NULL);
    const char *scheme = uri ? g_uri_get_scheme(uri) : "";
    const char *host = uri ? g_uri_get_host(uri) : NULL;
    if ((!g_str_equal(scheme, "https") && !g_str_equal(scheme, "http")) || !host || !*host ||
        g_uri_get_userinfo(uri) || g_uri_get_query(uri) || g_uri_get_fragment(uri)) {
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                    _("--url takes the address that browsers open, such as "
                      "https://games.example.org/, with no “?”, “#” or user name; not “%s”."),
                    text);
        return NULL;
    }
    g_autofree char *url = g_uri_to_string(uri);
    return g_strconcat(url, g_str_has_suffix(url, "/") ? "" : "/", NULL);
}
