#include "client/bot/ladder/ladder-pages.h"

#include <glib/gi18n-lib.h>

#include "client/bot/ladder/ladder-words.h"

#define MOST_ROWS 100

static void add_element(GString *body, const char *tag, const char *text)
{
    g_autofree char *escaped = g_markup_escape_text(text, -1);
    g_string_append_printf(body, "<%s>%s</%s>", tag, escaped, tag);
}

static void begin_page(GString *body, const char *title)
{
    g_string_append(body, "<main class=\"text\">");
    add_element(body, "h1", title);
}

static char *end_page(GString *body, const char *last_words, const char *title)
{
    add_element(body, "p", last_words);
    g_string_append(body, "</main>");
    return g_strdup(title);
}

static void begin_table(GString *body, const char *subject)
{
    const char *const headings[] = {"#",
                                    subject,
                                    _("Rating"),
                                    C_("ladder", "Won"),
                                    C_("ladder", "Drawn"),
                                    C_("ladder", "Lost")};
    g_string_append(body, "<table><thead><tr>");
    for (gsize i = 0; i < G_N_ELEMENTS(headings); i++)
        add_element(body, "th", headings[i]);
    g_string_append(body, "</tr></thead>\n");
}

static void add_row(GString *body, const char *subject, const LadderRow *row)
{
    g_autofree char *rank = row->rank ? g_strdup_printf("%u", row->rank) : g_strdup("–");
    g_autofree char *html = g_markup_printf_escaped(
        "<tr><td>%s</td><td><bdi>%s</bdi></td><td>%.0f</td><td>%u</td><td>%u</td><td>%u</td></tr>\n",
        rank, subject, row->rating.rating, row->wins, row->draws, row->losses);
    g_string_append(body, html);
}

static char *write_top(GString *body, const char *id, void *ladder)
{
    const char *title = _("The Ladder");
    begin_page(body, title);
    gsize empty = body->len;
    for (guint game = 0; rules_nth(game); game++) {
        g_autoptr(GArray) rows = ladder_top(ladder, rules_nth(game));
        if (rows->len == 0)
            continue;
        add_element(body, "h2", rules_title(rules_nth(game)));
        begin_table(body, C_("ladder", "Name"));
        for (guint i = 0; i < MIN(rows->len, MOST_ROWS); i++)
            add_row(body, g_array_index(rows, LadderRow, i).name,
                    &g_array_index(rows, LadderRow, i));
        g_string_append(body, "</table>\n");
    }
    if (body->len == empty)
        add_element(body, "p", _("Nobody is on the ladder yet."));
    g_autofree char *listing = ladder_words_on_listing(READ_ON_PAGE);
    return end_page(body, listing, title);
}

static char *write_stats(GString *body, const char *id, void *ladder)
{
    const char *title = _("Your Figures");
    begin_page(body, title);
    if (!id || !ladder_has_token(ladder, id))
        return end_page(body, _("For the link to your own figures, write “stats” to the bot."),
                        title);
    g_autofree char *name = NULL;
    begin_table(body, C_("ladder", "Game"));
    for (guint game = 0; rules_nth(game); game++) {
        g_auto(LadderRow) row = {0};
        if (!ladder_find(ladder, rules_nth(game), id, &row))
            continue;
        add_row(body, rules_title(rules_nth(game)), &row);
        g_free(name);
        name = g_steal_pointer(&row.name);
    }
    g_string_append(body, "</table>\n");
    g_autofree char *listing = ladder_words_on_name(name, READ_ON_PAGE);
    return end_page(body, listing, title);
}

void ladder_pages_add(WebSite *site, Ladder *ladder)
{
    web_site_add_page(site, LADDER_TOP_PAGE, write_top, ladder);
    web_site_add_page(site, LADDER_STATS_PAGE, write_stats, ladder);
}
