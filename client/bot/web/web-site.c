#include "client/bot/web/web-site.h"

#include <microhttpd.h>
#include <string.h>

#include "client/bot/web/catalogues.h"
#include "client/bot/web/documents.h"
#include "client/bot/web/live-pages.h"
#include "client/bot/web/parsing.h"

typedef struct {
    WebPageWriter write;
    void *data;
} AddedPage;

struct WebSite {
    Core *core;
    HttpServer *server;
    LivePages *live;
    PageHost host;
    GUri *uri;
    GHashTable *added; /* name -> AddedPage */
};

/* A proxy may pass the site's path on, or take it off. */
static const char *name_of(const WebSite *site, const char *path)
{
    const char *own = g_uri_get_path(site->uri);
    return path + (g_str_has_prefix(path, own) ? strlen(own) : *path == '/');
}

static void send_html(HttpRequest *request, const AddedPage *added, guint language)
{
    const char *code = catalogue_languages[language];
    g_autoptr(GString) body = g_string_new(NULL);
    catalogue_enter(language);
    g_autofree char *title =
        added ? added->write(body, http_request_argument(request, "id"), added->data) : NULL;
    g_autofree char *html = added ? document_frame(code, title, body->str) : document_board(code);
    catalogue_leave();
    http_request_answer(request, MHD_HTTP_OK, TYPE_HTML, html, NULL);
}

static void on_request(HttpRequest *request, void *data)
{
    WebSite *site = data;
    const char *name = name_of(site, http_request_path(request));
    const char *method = http_request_method(request);
    guint language = parse_language(http_request_header(request, MHD_HTTP_HEADER_ACCEPT_LANGUAGE),
                                    catalogue_languages);
    const AddedPage *added = g_hash_table_lookup(site->added, name);
    const char *type = NULL;
    const char *file = document_find(name, &type);
    if (g_str_equal(method, "POST") && g_str_equal(name, "choice"))
        live_pages_choose(site->live, request, language);
    else if (!g_str_equal(method, "GET") && !g_str_equal(method, "HEAD"))
        http_request_refuse(request, MHD_HTTP_METHOD_NOT_ALLOWED);
    else if (g_str_equal(name, "state"))
        live_pages_ask(site->live, request, language);
    else if (added || !*name)
        send_html(request, added, language);
    else if (file)
        http_request_answer(request, MHD_HTTP_OK, type, file, NULL);
    else
        http_request_refuse(request, MHD_HTTP_NOT_FOUND);
}

WebSite *web_site_new(Core *core, const char *account, GSocketAddress *address, const char *url,
                      GError **error)
{
    g_autofree WebSite *site = g_new0(WebSite, 1);
    site->server = http_server_new(address, on_request, site, error);
    if (!site->server)
        return NULL;
    site->core = core;
    site->live = live_pages_new(core, account);
    site->host = (PageHost){g_strdup(url), live_pages_note_change, site->live};
    site->uri = g_uri_parse(url, G_URI_FLAGS_NONE, NULL);
    site->added = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    core_set_pages(core, &site->host);
    return g_steal_pointer(&site);
}

guint16 web_site_port(const WebSite *site)
{
    return http_server_port(site->server);
}

void web_site_add_page(WebSite *site, const char *name, WebPageWriter write, void *data)
{
    g_hash_table_insert(site->added, g_strdup(name),
                        g_memdup2(&(AddedPage){write, data}, sizeof(AddedPage)));
}

void web_site_free(WebSite *site)
{
    core_set_pages(site->core, NULL);
    live_pages_free(site->live);
    http_server_free(site->server);
    g_hash_table_unref(site->added);
    g_uri_unref(site->uri);
    g_free((char *)site->host.url);
    g_free(site);
}
