#include "plugin/core/seats/chat/sending/uploader.h"

#include <dlfcn.h>
#include <string.h>

#include "base/installed.h"
#include "config.h"
#include "plugin/core/clock.h"
#include "plugin/core/query.h"
#include "plugin/core/seats/chat/sending/http.h"

#define NS_UPLOAD "urn:xmpp:http:upload:0"
#define NS_ITEMS "http://jabber.org/protocol/disco#items"
#define NS_INFO "http://jabber.org/protocol/disco#info"
#define PICTURE_TYPE "image/png"
#define MAX_SERVICES 20
/* A server that has no upload is asked again after this. */
#define LACK_TIME ((gint64)10 * 60 * 1000)

/* One for each account, since asking costs as much as a board. */
typedef struct {
    char *address; /* once found */
    gint64 is_lacking_until;
} Service;

struct Uploader {
    Account *account;
    UploaderDone done;
    void *data;
    Service *service;

    GBytes *picture;
    GPtrArray *queries;
    guint unanswered; /* of the services that were asked what they are */
    char *url;
    GCancellable *putting;
};

static void service_free(void *data)
{
    Service *service = data;
    g_free(service->address);
    g_free(service);
}

static Service *service_of(Account *account)
{
    if (!g_object_get_data(G_OBJECT(account), "upload-service"))
        g_object_set_data_full(G_OBJECT(account), "upload-service", g_new0(Service, 1),
                               service_free);
    return g_object_get_data(G_OBJECT(account), "upload-service");
}

gboolean uploader_lacks_service(const Uploader *uploader)
{
    return clock_now() < uploader->service->is_lacking_until;
}

Uploader *uploader_new(Account *account, UploaderDone done, void *data)
{
    Uploader *uploader = g_new0(Uploader, 1);
    *uploader =
        (Uploader){.account = account, .done = done, .data = data, .service = service_of(account)};
    uploader->queries = g_ptr_array_new_with_free_func((GDestroyNotify)query_free);
    return uploader;
}

void uploader_cancel(Uploader *uploader)
{
    g_ptr_array_set_size(uploader->queries, 0);
    g_cancellable_cancel(uploader->putting);
    g_clear_object(&uploader->putting);
    g_clear_pointer(&uploader->picture, g_bytes_unref);
    g_clear_pointer(&uploader->url, g_free);
}

void uploader_free(Uploader *uploader)
{
    uploader_cancel(uploader);
    g_ptr_array_unref(uploader->queries);
    g_free(uploader);
}

static void finish(Uploader *uploader, const char *failure)
{
    g_autofree char *url = failure ? NULL : g_steal_pointer(&uploader->url);
    if (failure)
        g_info("No picture was uploaded: %s", failure);
    uploader_cancel(uploader);
    uploader->done(url, uploader->data);
}

static void ask(Uploader *uploader, const char *to, XmlNode *question, QueryDone done)
{
    g_ptr_array_add(uploader->queries,
                    query_iq(uploader->account, to, "get", question, done, uploader));
}

static void put_free(void *data)
{
    HttpPut *put = data;
    g_free(put->url);
    g_ptr_array_unref(put->headers);
    g_bytes_unref(put->body);
    g_free(put);
}

static void put_in_thread(GTask *task, void *source, void *put, GCancellable *cancellable)
{
    g_autofree char *path =
        installed_find(PARLOUR_LIBDIR "/parlour/http.so", "plugin/core/seats/chat/http.so");
    void *module = dlopen(path, RTLD_NOW | RTLD_NODELETE);
    __typeof__(http_put) *send = module ? dlsym(module, HTTP_ENTRY_POINT) : NULL;
    GError *error = NULL;
    if (!send)
        g_task_return_new_error(task, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, "%s", dlerror());
    else if (send(put, cancellable, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void on_put(GObject *source, GAsyncResult *result, void *uploader)
{
    g_autoptr(GError) error = NULL;
    g_task_propagate_boolean(G_TASK(result), &error);
    if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        finish(uploader, error ? error->message : NULL);
}

/* The specification allows these three, and no line break. */
static GPtrArray *read_headers(const XmlNode *put)
{
    static const char *const allowed[] = {"authorization", "cookie", "expires", NULL};
    GPtrArray *headers = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < put->children->len; i++) {
        const XmlNode *header = put->children->pdata[i];
        const char *name = xml_get(header, "name");
        g_autofree char *lower = g_ascii_strdown(name ? name : "", -1);
        if (g_strv_contains(allowed, lower)) {
            g_ptr_array_add(headers, g_strdup(name));
            g_ptr_array_add(headers, g_strdelimit(g_strdup(header->text->str), "\r\n", ' '));
        }
    }
    return headers;
}

static gboolean is_https(const char *url)
{
    g_autofree char *scheme = NULL;
    g_autofree char *host = NULL;
    return url && !strpbrk(url, " \t\r\n") &&
           g_uri_split_network(url, G_URI_FLAGS_ENCODED, &scheme, &host, NULL, NULL) &&
           g_str_equal(scheme, "https");
}

static void on_slot(const Answer *answer, void *data)
{
    Uploader *uploader = data;
    const XmlNode *slot = xml_child(answer->iq, "slot", NS_UPLOAD);
    const XmlNode *target = xml_child(slot, "put", NULL);
    const char *url = xml_get(xml_child(slot, "get", NULL), "url");
    if (!is_https(url) || !is_https(xml_get(target, "url"))) {
        g_clear_pointer(&uploader->service->address, g_free);
        finish(uploader, "the server gave no https slot");
        return;
    }
    HttpPut *put = g_new(HttpPut, 1);
    *put = (HttpPut){.url = g_strdup(xml_get(target, "url")),
                     .headers = read_headers(target),
                     .type = PICTURE_TYPE,
                     .body = g_bytes_ref(uploader->picture)};
    uploader->url = g_strdup(url);
    uploader->putting = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, uploader->putting, on_put, uploader);
    g_task_set_task_data(task, put, put_free);
    g_task_run_in_thread(task, put_in_thread);
}

static void ask_for_slot(Uploader *uploader)
{
    XmlNode *request = xml_new("request", NS_UPLOAD);
    xml_set(request, "filename", UPLOADER_FILE_NAME);
    xml_set(request, "content-type", PICTURE_TYPE);
    attribute_set_number(request, "size", g_bytes_get_size(uploader->picture));
    g_ptr_array_set_size(uploader->queries, 0);
    ask(uploader, uploader->service->address, request, on_slot);
}

static const char *own_server(const Uploader *uploader)
{
    const char *address = account_address(uploader->account);
    const char *at = strchr(address, '@');
    return at ? at + 1 : address;
}

static void on_info(const Answer *answer, void *data)
{
    Uploader *uploader = data;
    const XmlNode *info = xml_child(answer->iq, "query", NS_INFO);
    for (guint i = 0; info && i < info->children->len; i++) {
        if (xml_is(info->children->pdata[i], "var", NS_UPLOAD)) {
            const char *from = xml_get(answer->iq, "from");
            g_free(uploader->service->address);
            uploader->service->address = g_strdup(from ? from : own_server(uploader));
            ask_for_slot(uploader);
            return;
        }
    }
    if (--uploader->unanswered > 0)
        return;
    if (answer->iq)
        uploader->service->is_lacking_until = clock_now() + LACK_TIME;
    finish(uploader, "the server has no upload service");
}

/* All at once, since one of them may never answer. */
static void on_items(const Answer *answer, void *data)
{
    Uploader *uploader = data;
    const XmlNode *items = xml_child(answer->iq, "query", NS_ITEMS);
    ask(uploader, own_server(uploader), xml_new("query", NS_INFO), on_info);
    uploader->unanswered = 1;
    for (guint i = 0; items && i < MIN(items->children->len, MAX_SERVICES); i++) {
        const char *service = xml_get(items->children->pdata[i], "jid");
        if (service) {
            ask(uploader, service, xml_new("query", NS_INFO), on_info);
            uploader->unanswered++;
        }
    }
}

void uploader_start(Uploader *uploader, GBytes *picture)
{
    uploader->picture = g_bytes_ref(picture);
    if (uploader->service->address)
        ask_for_slot(uploader);
    else
        ask(uploader, own_server(uploader), xml_new("query", NS_ITEMS), on_items);
}
