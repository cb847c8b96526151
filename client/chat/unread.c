#include "client/chat/unread.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/state-file.h"

#define VERSION 1
#define GROUP_PREFIX "message "
/* One write serves a whole burst. */
#define SAVE_DELAY_MS 100

struct Unread {
    char *path; /* NULL if the file there must be left alone */
    GQueue messages;
    gsize bytes;
    guint saving;
    gboolean overflowed;
    UnreadProblemFunc report;
    void *data;
};

static gsize size_of(const UnreadMessage *message)
{
    return strlen(message->from) + strlen(message->text);
}

static void drop(Unread *unread, GList *link)
{
    UnreadMessage *message = link->data;
    unread->bytes -= size_of(message);
    g_queue_delete_link(&unread->messages, link);
    g_free(message->from);
    g_free(message->text);
    g_date_time_unref(message->sent);
    g_free(message);
}

static void append(Unread *unread, const char *from, const char *text, GDateTime *sent)
{
    UnreadMessage *message = g_new(UnreadMessage, 1);
    *message = (UnreadMessage){g_strdup(from), g_strdup(text),
                               sent ? g_date_time_ref(sent) : g_date_time_new_now_utc()};
    g_queue_push_tail(&unread->messages, message);
    unread->bytes += size_of(message);
    while (unread->messages.length > UNREAD_MAX_MESSAGES || unread->bytes > UNREAD_MAX_BYTES)
        drop(unread, unread->messages.head);
}

static gboolean read_messages(GKeyFile *file, void *unread)
{
    g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);
    for (char **group = groups; *group; group++) {
        if (!g_str_has_prefix(*group, GROUP_PREFIX))
            continue;
        g_autofree char *from = g_key_file_get_string(file, *group, "from", NULL);
        g_autofree char *text = g_key_file_get_string(file, *group, "text", NULL);
        g_autofree char *stamp = g_key_file_get_string(file, *group, "sent", NULL);
        if (!from || !*from || !text)
            return FALSE;
        g_autoptr(GDateTime) sent = stamp ? g_date_time_new_from_iso8601(stamp, NULL) : NULL;
        append(unread, from, text, sent);
    }
    return TRUE;
}

static void save(void *data)
{
    Unread *unread = data;
    unread->saving = 0;
    g_autoptr(GKeyFile) file = g_key_file_new();
    guint number = 0;
    for (const GList *at = unread->messages.head; at; at = at->next) {
        const UnreadMessage *message = at->data;
        g_autofree char *group = g_strdup_printf(GROUP_PREFIX "%u", ++number);
        g_autofree char *stamp = g_date_time_format_iso8601(message->sent);
        g_key_file_set_string(file, group, "from", message->from);
        g_key_file_set_string(file, group, "sent", stamp);
        g_key_file_set_string(file, group, "text", message->text);
    }
    g_autoptr(GError) error = NULL;
    if (!(number ? state_file_save(unread->path, VERSION, file, &error)
                 : state_file_remove(unread->path, VERSION, &error)))
        unread->report(unread->data, error->message);
}

static void save_soon(Unread *unread)
{
    if (unread->path && !unread->saving)
        unread->saving = g_timeout_add_once(SAVE_DELAY_MS, save, unread);
}

char *unread_path(const char *list, const char *account)
{
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, account, -1);
    g_autofree char *name = g_strdup_printf("chat-%s-%.16s.ini", list, digest);
    return state_file_path(name);
}

Unread *unread_load(const char *path, UnreadProblemFunc report, void *data)
{
    static const StateFormat format = {.version = VERSION, .parse = read_messages};
    Unread *unread = g_new(Unread, 1);
    *unread = (Unread){.report = report, .data = data};
    g_autoptr(GError) error = NULL;
    state_file_read(path, &format, unread, &error);
    if (!error || error->code == STATE_FILE_ERROR_DAMAGED)
        unread->path = g_strdup(path);
    if (error)
        report(data, error->message);
    return unread;
}

void unread_save_now(Unread *unread)
{
    if (!unread->saving)
        return;
    g_source_remove(unread->saving);
    save(unread);
}

void unread_free(Unread *unread)
{
    unread_save_now(unread);
    while (unread->messages.head)
        drop(unread, unread->messages.head);
    g_free(unread->path);
    g_free(unread);
}

const GList *unread_messages(const Unread *unread)
{
    return unread->messages.head;
}

const UnreadMessage *unread_add(Unread *unread, const char *from, const char *text, GDateTime *sent)
{
    guint before = unread->messages.length;
    append(unread, from, text, sent);
    save_soon(unread);
    if (unread->messages.length <= before && !unread->overflowed) {
        unread->overflowed = TRUE;
        unread->report(
            unread->data,
            _("There are too many unread messages to keep. Read them before you quit, or the oldest will be lost."));
    }
    return g_queue_peek_tail(&unread->messages);
}

void unread_remove(Unread *unread, const UnreadMessage *message)
{
    GList *link = g_queue_find(&unread->messages, message);
    if (!link)
        return;
    drop(unread, link);
    save_soon(unread);
}

void unread_forget(Unread *unread, const char *from)
{
    for (GList *at = unread->messages.head, *next; at; at = next) {
        next = at->next;
        if (from && !g_str_equal(((UnreadMessage *)at->data)->from, from))
            continue;
        drop(unread, at);
        save_soon(unread);
    }
}
