#include "plugin/core/disk/archive-reader.h"

#include <glib/gstdio.h>

#include "base/jid.h"
#include "base/queries/archive-page.h"
#include "base/state-file.h"
#include "plugin/core/disk/duel-folders.h"
#include "protocol/stanza.h"

#define VERSION 1
#define GROUP "Archive"
#define NEWEST_ID STANZA_ID_PREFIX "anewest"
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
    gboolean is_behind;
    char *query_id; /* of the question that is open, or NULL */
    char *place;    /* the id up to which all has been passed on, or NULL */
    gint64 since;   /* Unix time that stands in for an unknown place */
    char *to_store;
    guint timer;

    /* Full addresses, all NULL unless we fetch chat for the host. */
    char *own_address;
    char *earlier_asker;
    const char *asker; /* one of these two: the connection whose losses the next must fetch */
};

static gboolean parse(GKeyFile *file, void *data)
{
    ArchiveReader *reader = data;
    reader->place = g_key_file_get_string(file, GROUP, "after", NULL);
    if (reader->own_address)
        reader->earlier_asker = g_key_file_get_string(file, GROUP, "asked-by", NULL);
    if (reader->earlier_asker)
        reader->since = g_key_file_get_int64(file, GROUP, "since", NULL);
    return TRUE;
}

static void save(const ArchiveReader *reader, const char *place)
{
    g_autoptr(GKeyFile) file = g_key_file_new();
    if (place)
        g_key_file_set_string(file, GROUP, "after", place);
    if (reader->asker) {
        g_key_file_set_string(file, GROUP, "asked-by", reader->asker);
        g_key_file_set_int64(file, GROUP, "since", reader->since);
    }
    state_file_save(reader->path, VERSION, file, NULL);
}

static void store_soon(ArchiveReader *reader);

static gboolean store(void *data)
{
    ArchiveReader *reader = data;
    g_autofree char *place = g_steal_pointer(&reader->to_store);
    save(reader, place);
    reader->timer = 0;
    if (g_strcmp0(place, reader->place) != 0)
        store_soon(reader);
    return G_SOURCE_REMOVE;
}

static void store_soon(ArchiveReader *reader)
{
    /* Fetched chat is shown only when all of it has come. */
    if (reader->timer || !reader->follows || !reader->place ||
        (reader->own_address && reader->query_id))
        return;
    reader->to_store = g_strdup(reader->place);
    reader->timer = g_timeout_add(STORING_SECONDS * 1000, store, reader);
}

static void send_request(const ArchiveReader *reader, const char *type, const char *id,
                         XmlNode *payload)
{
    g_autoptr(XmlNode) iq = xml_new("iq", NULL);
    xml_set(iq, "type", type);
    xml_set(iq, "id", id);
    xml_add(iq, payload);
    g_autofree char *text = xml_to_text(iq);
    reader->send(text, reader->data);
}

static void ask_for_page(ArchiveReader *reader)
{
    g_free(reader->query_id);
    reader->query_id = g_strdup_printf(STANZA_ID_PREFIX "a%08x", g_random_int());
    send_request(reader, "set", reader->query_id,
                 archive_page_query(reader->query_id, reader->place, reader->since));
}

static void set_asker(ArchiveReader *reader, const char *asker)
{
    reader->asker = asker;
    if (reader->own_address)
        save(reader, reader->place);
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

void archive_reader_fetch_chat(ArchiveReader *reader, const char *full_address)
{
    reader->own_address = jid_normalise(full_address);
}

void archive_reader_start(ArchiveReader *reader, gboolean awaits_moves)
{
    static const StateFormat format = {.version = VERSION, .parse = parse};
    state_file_peek(reader->path, &format, reader);
    if (!awaits_moves && !reader->earlier_asker) {
        g_clear_pointer(&reader->place, g_free);
        state_file_remove(reader->path, VERSION, NULL);
        return;
    }
    reader->is_behind = TRUE;
    archive_reader_follow(reader);
    if (awaits_moves) {
        set_asker(reader, reader->own_address);
        ask_for_page(reader);
        return;
    }
    /* Prosody does not count this question as asking, so with nothing missed the chain ends. */
    reader->asker = reader->earlier_asker;
    reader->query_id = g_strdup(NEWEST_ID);
    send_request(reader, "get", NEWEST_ID, xml_new("metadata", NS_ARCHIVE));
}

gboolean archive_reader_is_earlier_asker(const ArchiveReader *reader, const char *address)
{
    return reader->earlier_asker && g_strcmp0(address, reader->earlier_asker) == 0;
}

void archive_reader_free(ArchiveReader *reader)
{
    g_clear_handle_id(&reader->timer, g_source_remove);
    g_free(reader->own_address);
    g_free(reader->earlier_asker);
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
    send_request(reader, "set", STANZA_ID_PREFIX "carbons", xml_new("enable", NS_CARBONS));
}

gboolean archive_reader_asked_for(const ArchiveReader *reader, const ChatMessage *message)
{
    return reader->query_id && g_strcmp0(message->query_id, reader->query_id) == 0;
}

void archive_reader_note(ArchiveReader *reader, const ChatMessage *message)
{
    /* One that has waited may be older than our place. */
    gboolean is_next = archive_reader_asked_for(reader, message) ||
                       (!reader->is_behind && !message->sent_at && !message->is_groupchat);
    if (!is_next || !message->id)
        return;
    g_free(reader->place);
    reader->place = g_strdup(message->id);
    store_soon(reader);
}

/* A server that cannot name its newest message is no Prosody, and is asked one last time. */
static gboolean take_newest(ArchiveReader *reader, const XmlNode *iq)
{
    const XmlNode *metadata = xml_child(iq, "metadata", NS_ARCHIVE);
    const char *newest = xml_get(xml_child(metadata, "end", NULL), "id");
    if (metadata && (!newest || g_strcmp0(newest, reader->place) == 0)) {
        reader->is_behind = FALSE;
        return TRUE;
    }
    if (metadata)
        set_asker(reader, reader->own_address);
    ask_for_page(reader);
    return FALSE;
}

static gboolean take_page_end(ArchiveReader *reader, const XmlNode *iq)
{
    const char *last = NULL;
    ArchivePageEnd end = archive_page_end(iq, &last);
    if (end == ARCHIVE_HAS_MORE || (end == ARCHIVE_PLACE_EXPIRED && reader->place)) {
        g_free(reader->place);
        reader->place = g_strdup(last);
        ask_for_page(reader);
        return FALSE;
    }
    reader->is_behind = end != ARCHIVE_COMPLETE;
    return TRUE;
}

gboolean archive_reader_take_answer(ArchiveReader *reader, const XmlNode *iq)
{
    if (!reader->query_id || !g_str_equal(iq->name, "iq") || !xml_is(iq, "id", reader->query_id))
        return FALSE;
    g_autofree char *sender =
        jid_normalise(xml_get(iq, "from") ? xml_get(iq, "from") : reader->account);
    if (!g_str_equal(sender, reader->account))
        return FALSE;
    if (!(xml_is(iq, "id", NEWEST_ID) ? take_newest(reader, iq) : take_page_end(reader, iq)))
        return FALSE;
    g_clear_pointer(&reader->query_id, g_free);
    if (reader->asker != reader->own_address)
        set_asker(reader, NULL);
    else
        store_soon(reader);
    return TRUE;
}
