/* The bot's web site: the board that a link opens, and any pages that others add. See
 * docs/reference/page.md. */
#pragma once

#include "plugin/core/core.h"

typedef struct WebSite WebSite;

/* Appends HTML to `body`, with g_markup_printf_escaped() for any name, and gives the title as a new
 * string. _() speaks the browser's language meanwhile. page/page.css styles <main class="text">.
 * `id` is that argument of the address, a stranger's bytes; or NULL. */
typedef char *(*WebPageWriter)(GString *body, const char *id, void *data);

/* It serves the games of `account`, and has the core give links. `url` ends in a slash. */
WebSite *web_site_new(Core *core, const char *account, GSocketAddress *address, const char *url,
                      GError **error);
/* Before the core goes. */
void web_site_free(WebSite *site);
guint16 web_site_port(const WebSite *site);
/* Anybody may read it, at the site's address and `name`, which has no slash. */
void web_site_add_page(WebSite *site, const char *name, WebPageWriter write, void *data);
