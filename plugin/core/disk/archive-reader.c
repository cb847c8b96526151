#include "plugin/core/disk/archive-reader.h"

#include <glib/gstdio.h>

#include "base/jid.h"
#include "base/state-file.h"
#include "plugin/core/disk/duel-folders.h"
#include "protocol/stanza.h"

#define VERSION 1
#define GROUP "Archive"
#define NS_FORM "jabber:x:data"
#define NS_PAGES "http://jabber.org/protocol/rsm"
#define PAGE_SIZE "50"
/* The stored place lags, so that a move is in its game's file before we stop asking for it. */
#define STORING_SECONDS 2
/* By which our clock may be ahead of the server's. */
#define SKEW_SECONDS 60

struct ArchiveReader {
    char *account;
    char *path;
    ArchiveSend send;
    void *data;
    gboolean follows;
    char *query_id; /* NULL once nothing is missing */
    char *place;    /* the id up to which all has been passed on, or NULL */
    gint64 since;   /* Unix time that stands in for an unknown place */
    char *to_store;
    guint timer;
};

static gboolean parse(GKeyFile *file, void *place)
{
    *(char **)place = g_key_file_get_string(file, GROUP, "after", NULL);
    return *(char **)place != NULL;
}

static void store_soon(ArchiveReader *reader);

static gboolean store(void *data)
{
    ArchiveReader *reader = data;
    g_autofree char *place = g_steal_pointer(&reader->to_store);
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_key_file_set_string(file, GROUP, "after", place);
    state_file_save(reader->path, VERSION, file, NULL);
    reader->timer = 0;
    if (g_strcmp0(place, reader->place) != 0)
        store_soon(reader);
    return G_SOURCE_REMOVE;
}

static void store_soon(ArchiveReader *reader)
{
    if (reader->timer || !reader->follows || !reader->place)
        return;
    reader->to_store = g_strdup(reader->place);
    reader->timer = g_timeout_add(STORING_SECONDS * 1000, store, reader);
}

static void add_text(XmlNode *parent, const char *name, const char *text)
{
    g_string_assign(xml_add(parent, xml_new(name, NULL))->text, text);
}

static XmlNode *add_field(XmlNode *form, const char *name, const char *value)
{
    XmlNode *field = xml_add(form, xml_new("field", NULL));
    xml_set(field, "var", name);
    add_text(field, "value", value);
    return field;
}

static void send_request(const ArchiveReader *reader, const char *id, XmlNode *payload)
{
    g_autoptr(XmlNode) iq = xml_new("iq", NULL);
    xml_set(iq, "type", "set");
    xml_set(iq, "id", id);
    xml_add(iq, payload);
    g_autofree char *text = xml_to_text(iq);
    reader->send(text, reader->data);
}

static void ask_for_page(ArchiveReader *reader)
{
    g_free(reader->query_id);
    reader->query_id = g_strdup_printf(STANZA_ID_PREFIX "a%08x", g_random_int());
    XmlNode *query = xml_new("query", NS_ARCHIVE);
    xml_set(query, "queryid", reader->query_id);
    XmlNode *page = xml_add(query, xml_new("set", NS_PAGES));
    add_text(page, "max", PAGE_SIZE);
    if (reader->place) {
        add_text(page, "after", reader->place);
    } else {
        g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(reader->since);
        g_autofree char *start = g_date_time_format_iso8601(time);
        XmlNode *form = xml_add(query, xml_new("x", NS_FORM));
        xml_set(form, "type", "submit");
        xml_set(add_field(form, "FORM_TYPE", NS_ARCHIVE), "type", "hidden");
        add_field(form, "start", start);
    }
    send_request(reader, reader->query_id, query);
}

/* We were there to hear whatever came before a game was last stored. */
static gint64 last_stored(const char *folder)
{
    GStatBuf status;
    return g_stat(folder, &status) == 0 ? status.st_mtime : g_get_real_time() / G_USEC_PER_SEC;
}

ArchiveReader *archive_reader_new(const char *account, ArchiveSend send, void *data)
{
    g_autofree char *open = duel_folder_path(account, DUELS_OPEN);
    g_autofree char *folder = g_path_get_dirname(open);
    ArchiveReader *reader = g_new(ArchiveReader, 1);
    *reader = (ArchiveReader){.account = jid_bare(account),
                              .path = g_build_filename(folder, "archive.ini", NULL),
                              .send = send,
                              .data = data,
                              .since = last_stored(open) - SKEW_SECONDS};
    return reader;
}

void archive_reader_start(ArchiveReader *reader, gboolean awaits_moves)
{
    static const StateFormat format = {.version = VERSION, .parse = parse};
    if (!awaits_moves) {
        state_file_remove(reader->path, VERSION, NULL);
        return;
    }
    g_clear_pointer(&reader->place, g_free);
    state_file_peek(reader->path, &format, &reader->place);
    archive_reader_follow(reader);
    ask_for_page(reader);
}

void archive_reader_free(ArchiveReader *reader)
{
    g_clear_handle_id(&reader->timer, g_source_remove);
    g_free(reader->to_store);
    g_free(reader->place);
    g_free(reader->query_id);
    g_free(reader->path);
    g_free(reader->account);
    g_free(reader);
}

void archive_reader_follow(ArchiveReader *reader)
{
    if (reader->follows)
        return;
    reader->follows = TRUE;
    send_request(reader, STANZA_ID_PREFIX "carbons", xml_new("enable", NS_CARBONS));
}

gboolean archive_reader_asked_for(const ArchiveReader *reader, const ChatMessage *message)
{
    return reader->query_id && g_strcmp0(message->query_id, reader->query_id) == 0;
}

void archive_reader_note(ArchiveReader *reader, const ChatMessage *message)
{
    /* One that has waited may be older than our place. */
    gboolean is_next = archive_reader_asked_for(reader, message) ||
                       (!reader->query_id && !message->sent_at && !message->is_groupchat);
    if (!is_next || !message->id)
        return;
    g_free(reader->place);
    reader->place = g_strdup(message->id);
    store_soon(reader);
}

gboolean archive_reader_take_answer(ArchiveReader *reader, const XmlNode *iq)
{
    if (!reader->query_id || !g_str_equal(iq->name, "iq") || !xml_is(iq, "id", reader->query_id))
        return FALSE;
    g_autofree char *sender =
        jid_normalise(xml_get(iq, "from") ? xml_get(iq, "from") : reader->account);
    if (!g_str_equal(sender, reader->account))
        return FALSE;
    const XmlNode *end = xml_child(iq, "fin", NS_ARCHIVE);
    const XmlNode *last = xml_child(xml_child(end, "set", NS_PAGES), "last", NULL);
    gboolean has_expired =
        reader->place && xml_child(xml_child(iq, "error", NULL), "item-not-found", NULL);
    if (has_expired || (last && !xml_is(end, "complete", "true"))) {
        g_free(reader->place);
        reader->place = last ? g_strdup(last->text->str) : NULL;
        ask_for_page(reader);
        return FALSE;
    }
    g_clear_pointer(&reader->query_id, g_free);
    return TRUE;
}
