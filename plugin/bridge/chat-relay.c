#include "plugin/bridge/chat-relay.h"

#include "base/jid.h"
#include "plugin/bridge/line-label.h"

#define MAX_DIGESTS 256

typedef struct {
    char *key;
    GQueue lines;
    GQueue unanswered;       /* a guest's, since the game process last spoke here */
    gboolean others_encrypt; /* the peer did last time, or anybody in the room ever has */
} Recent;

struct ChatRelay {
    const ParlourHost *host;
    void *host_data;
    Child *child;
    GQueue recent;        /* of Recent, the one that was last added to first */
    GQueue digests;       /* of the latest lines that had an id */
    GHashTable *listened; /* keys */
    gboolean is_sending;  /* the host may tell us of our own line before it returns */
};

static char *key_of(const char *account, ParlourPeerKind kind, const char *peer)
{
    g_autofree char *address = kind == PARLOUR_PEER_OCCUPANT ? jid_normalise(peer) : jid_bare(peer);
    return g_strjoin(" ", account, address, NULL);
}

static void recent_free(void *data)
{
    Recent *recent = data;
    g_queue_clear_full(&recent->lines, (GDestroyNotify)relayed_line_free);
    g_queue_clear_full(&recent->unanswered, (GDestroyNotify)relayed_line_free);
    g_free(recent->key);
    g_free(recent);
}

static int recent_differs(const void *recent, const void *key)
{
    return g_strcmp0(((const Recent *)recent)->key, key);
}

ChatRelay *chat_relay_new(const ParlourHost *host, void *host_data, Child *child)
{
    ChatRelay *relay = g_new(ChatRelay, 1);
    *relay = (ChatRelay){.host = host, .host_data = host_data, .child = child};
    relay->listened = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return relay;
}

void chat_relay_free(ChatRelay *relay)
{
    g_queue_clear_full(&relay->recent, recent_free);
    g_queue_clear_full(&relay->digests, g_free);
    g_hash_table_unref(relay->listened);
    g_free(relay);
}

void chat_relay_stop_listening(ChatRelay *relay)
{
    g_hash_table_remove_all(relay->listened);
}

static char *digest_of(const char *account, const RelayedLine *line, gboolean is_unreadable)
{
    ChatLine ids = {0};
    g_auto(GStrv) parts = line_label_read(line->label, &ids);
    g_autofree char *whole =
        line->id ? g_strjoin("\n", account, line->id, is_unreadable ? "" : "read", NULL)
                 : g_strjoin("\n", account, line->peer, line->text, ids.origin_id, NULL);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, whole, -1);
}

static int age_of(ChatRelay *relay, const char *digest)
{
    return g_queue_link_index(
        &relay->digests, g_queue_find_custom(&relay->digests, digest, (GCompareFunc)g_strcmp0));
}

gboolean chat_relay_is_repeat(ChatRelay *relay, const char *account, const RelayedLine *line)
{
    if (!line->label || line->kind == PARLOUR_PEER_ROOM)
        return FALSE;
    g_autofree char *digest = digest_of(account, line, (line->flags & FRAME_UNREADABLE) != 0);
    g_autofree char *when_read = digest_of(account, line, FALSE);
    int age = MAX(age_of(relay, digest), age_of(relay, when_read));
    /* A sender may use an id again. A carbon copy comes to receive(), and then to hear(). */
    if (age >= 0 && (line->id || (line->has_origin_id && (line->flags & FRAME_WAITED)) ||
                     (line->way == CHAT_CARBON && age == 0)))
        return TRUE;
    g_queue_push_head(&relay->digests, g_steal_pointer(&digest));
    if (relay->digests.length > MAX_DIGESTS)
        g_free(g_queue_pop_tail(&relay->digests));
    return FALSE;
}

static void forward(const ChatRelay *relay, const char *account, const RelayedLine *line,
                    guint32 more_flags)
{
    child_send(relay->child, &(Frame){FRAME_HEAR, line->kind | line->flags | more_flags, account,
                                      line->peer, line->text, line->label});
}

static Recent *find_recent(ChatRelay *relay, const char *key)
{
    const GList *found = g_queue_find_custom(&relay->recent, key, recent_differs);
    return found ? found->data : NULL;
}

static Recent *renew_recent(ChatRelay *relay, const char *key)
{
    Recent *recent = find_recent(relay, key);
    if (!g_queue_remove(&relay->recent, recent)) {
        recent = g_new0(Recent, 1);
        recent->key = g_strdup(key);
    }
    g_queue_push_head(&relay->recent, recent);
    if (relay->recent.length > CHAT_RELAY_MAX_CONVERSATIONS)
        recent_free(g_queue_pop_tail(&relay->recent));
    return recent;
}

static void keep(GQueue *lines, RelayedLine *line, guint limit)
{
    g_queue_push_tail(lines, line);
    if (lines->length > limit)
        relayed_line_free(g_queue_pop_head(lines));
}

void chat_relay_add(ChatRelay *relay, const char *account, RelayedLine *line, gboolean is_guest)
{
    g_autofree char *key = key_of(account, line->kind, line->peer);
    Recent *recent = renew_recent(relay, key);
    if (line->kind == PARLOUR_PEER_ROOM)
        recent->others_encrypt |= line->was_encrypted;
    else if (!(line->flags & (FRAME_OWN | FRAME_COPY)))
        recent->others_encrypt = line->was_encrypted;
    gboolean is_listened = g_hash_table_contains(relay->listened, key);
    if (is_listened || is_guest)
        forward(relay, account, line, is_listened ? 0 : FRAME_UNLISTENED);
    if (is_guest && (line->id || line->has_origin_id) && !(line->flags & FRAME_OWN))
        keep(&recent->unanswered, relayed_line_copy(line), CHAT_RELAY_MAX_UNANSWERED);
    keep(&recent->lines, line, CHAT_RELAY_MAX_LINES);
}

gboolean chat_relay_is_sending(const ChatRelay *relay)
{
    return relay->is_sending;
}

gboolean chat_relay_has_unanswered(const ChatRelay *relay)
{
    for (const GList *each = relay->recent.head; each; each = each->next) {
        if (((const Recent *)each->data)->unanswered.length > 0)
            return TRUE;
    }
    return FALSE;
}

void chat_relay_forget_unanswered(ChatRelay *relay)
{
    for (const GList *each = relay->recent.head; each; each = each->next)
        g_queue_clear_full(&((Recent *)each->data)->unanswered, (GDestroyNotify)relayed_line_free);
}

void chat_relay_repeat_unanswered(ChatRelay *relay, const char *account)
{
    g_autofree char *start = g_strconcat(account, " ", NULL);
    for (const GList *each = relay->recent.head; each; each = each->next) {
        const Recent *recent = each->data;
        const GList *line = g_str_has_prefix(recent->key, start) ? recent->unanswered.head : NULL;
        for (; line; line = line->next)
            forward(relay, account, line->data, FRAME_WAITED | FRAME_UNLISTENED);
    }
}

static void note_answer(ChatRelay *relay, const Frame *frame, ParlourPeerKind kind)
{
    g_autofree char *key = key_of(frame->account, kind, frame->peer);
    Recent *recent = find_recent(relay, key);
    if (recent)
        g_queue_clear_full(&recent->unanswered, (GDestroyNotify)relayed_line_free);
}

/* A host without encryption, or with it turned off, does not know that the others use it. */
static gboolean others_encrypt(ChatRelay *relay, const Frame *frame, ParlourPeerKind kind)
{
    g_autofree char *key = key_of(frame->account, kind, frame->peer);
    const Recent *recent = find_recent(relay, key);
    return recent && recent->others_encrypt;
}

static ParlourPrivacy ask_privacy(const ChatRelay *relay, const Frame *frame, ParlourPeerKind kind)
{
    if (!relay->host->privacy)
        return PARLOUR_TEXT_ONLY;
    return relay->host->privacy(frame->account, kind, frame->peer, relay->host_data);
}

static void listen_to(ChatRelay *relay, const Frame *frame, ParlourPeerKind kind)
{
    g_autofree char *key = key_of(frame->account, kind, frame->peer);
    if (frame->type == FRAME_UNLISTEN) {
        g_hash_table_remove(relay->listened, key);
        return;
    }
    const Recent *recent = find_recent(relay, key);
    for (const GList *each = recent ? recent->lines.head : NULL; each; each = each->next)
        forward(relay, frame->account, each->data, FRAME_COPY);
    g_hash_table_add(relay->listened, g_steal_pointer(&key));
}

void chat_relay_tell_said(ChatRelay *relay, const char *account, const char *id, gboolean has_left)
{
    child_send(relay->child, &(Frame){FRAME_SAID, has_left ? FRAME_SENT : 0, account, .label = id});
}

static void say(ChatRelay *relay, const Frame *frame, ParlourPeerKind kind)
{
    const ParlourHost *host = relay->host;
    gboolean may_leave =
        host->say && !(kind == PARLOUR_PEER_ROOM && others_encrypt(relay, frame, kind) &&
                       ask_privacy(relay, frame, kind) == PARLOUR_IN_CLEAR);
    relay->is_sending = TRUE;
    if (may_leave && host->say_with_id)
        host->say_with_id(frame->account, kind, frame->peer, frame->text, frame->label,
                          relay->host_data);
    else if (may_leave)
        host->say(frame->account, kind, frame->peer, frame->text, relay->host_data);
    relay->is_sending = FALSE;
    if (!may_leave || !host->say_with_id)
        chat_relay_tell_said(relay, frame->account, frame->label, may_leave);
}

static void send_chat(ChatRelay *relay, const Frame *frame, ParlourPeerKind kind)
{
    relay->is_sending = TRUE;
    relay->host->chat(frame->account, kind, frame->peer, frame->text, relay->host_data);
    relay->is_sending = FALSE;
    /* A room sends it back by itself. */
    if (kind != PARLOUR_PEER_ROOM)
        chat_relay_add(relay, frame->account,
                       relayed_line_new(kind, frame->peer, frame->text, FRAME_OWN), FALSE);
}

static gboolean may_upload(ChatRelay *relay, const Frame *frame, ParlourPeerKind kind)
{
    return !others_encrypt(relay, frame, kind) && relay->host->connects_directly &&
           relay->host->connects_directly(frame->account, relay->host_data);
}

static void answer(ChatRelay *relay, const Frame *question, ParlourPeerKind kind)
{
    const ParlourHost *host = relay->host;
    gboolean is_file = *question->text != '\0';
    if (is_file && host->send_file) {
        host->send_file(question->account, kind, question->peer, question->text, question->label,
                        relay->host_data);
        return;
    }
    Frame reply = {.type = FRAME_ANSWER, .account = question->account, .label = question->label};
    if (!is_file)
        reply.number = ask_privacy(relay, question, kind);
    if (reply.number == PARLOUR_IN_CLEAR && !may_upload(relay, question, kind))
        reply.number = PARLOUR_TEXT_ONLY;
    child_send(relay->child, &reply);
}

void chat_relay_take_frame(ChatRelay *relay, const Frame *frame)
{
    const ParlourHost *host = relay->host;
    if (frame->number == PARLOUR_PEER_NONE || frame->number > PARLOUR_PEER_ROOM)
        return;
    ParlourPeerKind kind = frame->number;
    if (frame->type == FRAME_SAY || frame->type == FRAME_ASK)
        note_answer(relay, frame, kind);
    if (frame->type == FRAME_NOTE && host->note)
        host->note(frame->account, kind, frame->peer, frame->text, relay->host_data);
    else if (frame->type == FRAME_SHOW && host->show_conversation)
        host->show_conversation(frame->account, kind, frame->peer, relay->host_data);
    else if (frame->type == FRAME_READ && host->mark_read)
        host->mark_read(frame->account, kind, frame->peer, relay->host_data);
    else if (frame->type == FRAME_CHAT && host->chat)
        send_chat(relay, frame, kind);
    else if (frame->type == FRAME_SAY)
        say(relay, frame, kind);
    else if (frame->type == FRAME_LISTEN || frame->type == FRAME_UNLISTEN)
        listen_to(relay, frame, kind);
    else if (frame->type == FRAME_ASK)
        answer(relay, frame, kind);
}
