#include "plugin/core/transcript.h"

#include "base/jid.h"

struct _Transcript {
    GObject parent;
    Account *account;
    PeerKind kind;
    char *peer;
    GPtrArray *lines;
    gboolean has_unread;
};

static guint line_signal;

G_DEFINE_FINAL_TYPE(Transcript, transcript, G_TYPE_OBJECT)

/* A conversation has one transcript, since the host repeats its last lines for each. */
static GHashTable *open_transcripts(Account *account)
{
    GHashTable *by_peer = g_object_get_data(G_OBJECT(account), "transcripts");
    if (!by_peer) {
        by_peer = g_hash_table_new(g_str_hash, g_str_equal);
        g_object_set_data_full(G_OBJECT(account), "transcripts", by_peer,
                               (GDestroyNotify)g_hash_table_unref);
    }
    return by_peer;
}

static void transcript_finalize(GObject *object)
{
    Transcript *transcript = PARLOUR_TRANSCRIPT(object);
    g_hash_table_remove(open_transcripts(transcript->account), transcript->peer);
    account_listen(transcript->account, transcript->kind, transcript->peer, FALSE);
    g_object_unref(transcript->account);
    g_ptr_array_unref(transcript->lines);
    g_free(transcript->peer);
    G_OBJECT_CLASS(transcript_parent_class)->finalize(object);
}

static void transcript_class_init(TranscriptClass *class)
{
    G_OBJECT_CLASS(class)->finalize = transcript_finalize;
    line_signal = g_signal_new("line", TRANSCRIPT_TYPE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void line_free(void *data)
{
    ChatLine *line = data;
    g_free((char *)line->nick);
    g_free((char *)line->text);
    g_free(line);
}

static void transcript_init(Transcript *transcript)
{
    transcript->lines = g_ptr_array_new_with_free_func(line_free);
}

static void on_line(Transcript *transcript, const ChatLine *line)
{
    if (line->unlistened || line->is_unreadable || !g_str_equal(line->peer, transcript->peer))
        return;
    ChatLine *kept = g_new(ChatLine, 1);
    *kept = (ChatLine){.kind = line->kind,
                       .peer = transcript->peer,
                       .nick = g_strdup(line->nick),
                       .text = g_strdup(line->text),
                       .is_own = line->is_own,
                       .waited = line->waited,
                       .is_copy = line->is_copy};
    if (transcript->lines->len == TRANSCRIPT_MAX_LINES)
        g_ptr_array_remove_index(transcript->lines, 0);
    g_ptr_array_add(transcript->lines, kept);
    transcript->has_unread |= !line->is_own;
    g_signal_emit(transcript, line_signal, 0, kept);
}

Transcript *transcript_open(Account *account, PeerKind kind, const char *peer)
{
    if (!account_can_say(account))
        return NULL;
    g_autofree char *address = jid_normalise(peer);
    Transcript *transcript = g_hash_table_lookup(open_transcripts(account), address);
    if (transcript)
        return g_object_ref(transcript);
    transcript = g_object_new(TRANSCRIPT_TYPE, NULL);
    transcript->account = g_object_ref(account);
    transcript->kind = kind;
    transcript->peer = g_steal_pointer(&address);
    g_hash_table_insert(open_transcripts(account), transcript->peer, transcript);
    g_signal_connect_object(account, "line", G_CALLBACK(on_line), transcript, G_CONNECT_SWAPPED);
    account_listen(account, kind, transcript->peer, TRUE);
    return transcript;
}

const GPtrArray *transcript_lines(Transcript *transcript)
{
    return transcript->lines;
}

gboolean transcript_send(Transcript *transcript, const char *text)
{
    if (!account_is_online(transcript->account))
        return FALSE;
    account_chat(transcript->account, transcript->kind, transcript->peer, text);
    return TRUE;
}

void transcript_mark_read(Transcript *transcript)
{
    if (transcript->has_unread)
        account_mark_read(transcript->account, transcript->kind, transcript->peer);
    transcript->has_unread = FALSE;
}
