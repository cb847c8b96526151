#include "plugin/bridge/talk.h"

#include "base/jid.h"

#define MAX_DIGESTS 256

typedef struct {
    char *key;
    GQueue lines;
    GQueue unanswered;       /* a guest's, since the game process last spoke here */
    gboolean others_encrypt; /* the peer did last time, or anybody in the room ever has */
} Recent;

struct Talk {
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
    g_queue_clear_full(&recent->lines, (GDestroyNotify)line_free);
    g_queue_clear_full(&recent->unanswered, (GDestroyNotify)line_free);
    g_free(recent->key);
    g_free(recent);
}

static int recent_differs(const void *recent, const void *key)
{
    return g_strcmp0(((const Recent *)recent)->key, key);
}

Talk *talk_new(const ParlourHost *host, void *host_data, Child *child)
{
    Talk *talk = g_new(Talk, 1);
    *talk = (Talk){.host = host, .host_data = host_data, .child = child};
    talk->listened = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return talk;
}

void talk_free(Talk *talk)
{
    g_queue_clear_full(&talk->recent, recent_free);
    g_queue_clear_full(&talk->digests, g_free);
    g_hash_table_unref(talk->listened);
    g_free(talk);
}

void talk_stop_listening(Talk *talk)
{
    g_hash_table_remove_all(talk->listened);
}

gboolean talk_is_repeat(Talk *talk, const char *account, const Line *line)
{
    if (!line->id || line->kind == PARLOUR_PEER_ROOM)
        return FALSE;
    g_autofree char *whole = g_strjoin("\n", account, line->peer, line->id, line->text, NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, whole, -1);
    if (g_queue_find_custom(&talk->digests, digest, (GCompareFunc)g_strcmp0))
        return (line->flags & FRAME_WAITED) != 0;
    g_queue_push_head(&talk->digests, g_steal_pointer(&digest));
    if (talk->digests.length > MAX_DIGESTS)
        g_free(g_queue_pop_tail(&talk->digests));
    return FALSE;
}

static void forward(const Talk *talk, const char *account, const Line *line, guint32 more_flags)
{
    child_send(talk->child, &(Frame){FRAME_HEAR, line->kind | line->flags | more_flags, account,
                                     line->peer, line->text, line->id});
}

static Recent *find_recent(Talk *talk, const char *key)
{
    const GList *found = g_queue_find_custom(&talk->recent, key, recent_differs);
    return found ? found->data : NULL;
}

static Recent *renew_recent(Talk *talk, const char *key)
{
    Recent *recent = find_recent(talk, key);
    if (!g_queue_remove(&talk->recent, recent)) {
        recent = g_new0(Recent, 1);
        recent->key = g_strdup(key);
    }
    g_queue_push_head(&talk->recent, recent);
    if (talk->recent.length > TALK_MAX_CONVERSATIONS)
        recent_free(g_queue_pop_tail(&talk->recent));
    return recent;
}

static void keep(GQueue *lines, Line *line, guint limit)
{
    g_queue_push_tail(lines, line);
    if (lines->length > limit)
        line_free(g_queue_pop_head(lines));
}

void talk_add(Talk *talk, const char *account, Line *line, gboolean is_guest)
{
    g_autofree char *key = key_of(account, line->kind, line->peer);
    Recent *recent = renew_recent(talk, key);
    if (line->kind == PARLOUR_PEER_ROOM)
        recent->others_encrypt |= line->was_encrypted;
    else if (!(line->flags & (FRAME_OWN | FRAME_COPY)))
        recent->others_encrypt = line->was_encrypted;
    if (talk->is_sending && (line->flags & FRAME_OWN)) {
        line_free(line);
        return;
    }
    gboolean is_listened = g_hash_table_contains(talk->listened, key);
    if (is_listened || is_guest)
        forward(talk, account, line, is_listened ? 0 : FRAME_UNLISTENED);
    if (is_guest && line->id)
        keep(&recent->unanswered, line_copy(line), TALK_MAX_UNANSWERED);
    keep(&recent->lines, line, TALK_MAX_LINES);
}

gboolean talk_has_unanswered(const Talk *talk)
{
    for (const GList *each = talk->recent.head; each; each = each->next) {
        if (((const Recent *)each->data)->unanswered.length > 0)
            return TRUE;
    }
    return FALSE;
}

void talk_forget_unanswered(Talk *talk)
{
    for (const GList *each = talk->recent.head; each; each = each->next)
        g_queue_clear_full(&((Recent *)each->data)->unanswered, (GDestroyNotify)line_free);
}

void talk_repeat_unanswered(Talk *talk, const char *account)
{
    g_autofree char *start = g_strconcat(account, " ", NULL);
    for (const GList *each = talk->recent.head; each; each = each->next) {
        const Recent *recent = each->data;
        const GList *line = g_str_has_prefix(recent->key, start) ? recent->unanswered.head : NULL;
        for (; line; line = line->next)
            forward(talk, account, line->data, FRAME_WAITED | FRAME_UNLISTENED);
    }
}

static void note_answer(Talk *talk, const Frame *frame, ParlourPeerKind kind)
{
    g_autofree char *key = key_of(frame->account, kind, frame->peer);
    Recent *recent = find_recent(talk, key);
    if (recent)
        g_queue_clear_full(&recent->unanswered, (GDestroyNotify)line_free);
}

/* A host without encryption, or with it turned off, does not know that the others use it. */
static gboolean others_encrypt(Talk *talk, const Frame *frame, ParlourPeerKind kind)
{
    g_autofree char *key = key_of(frame->account, kind, frame->peer);
    const Recent *recent = find_recent(talk, key);
    return recent && recent->others_encrypt;
}

static ParlourPrivacy ask_privacy(const Talk *talk, const Frame *frame, ParlourPeerKind kind)
{
    if (!talk->host->privacy)
        return PARLOUR_TEXT_ONLY;
    return talk->host->privacy(frame->account, kind, frame->peer, talk->host_data);
}

static void listen_to(Talk *talk, const Frame *frame, ParlourPeerKind kind)
{
    g_autofree char *key = key_of(frame->account, kind, frame->peer);
    if (frame->type == FRAME_UNLISTEN) {
        g_hash_table_remove(talk->listened, key);
        return;
    }
    const Recent *recent = find_recent(talk, key);
    for (const GList *each = recent ? recent->lines.head : NULL; each; each = each->next)
        forward(talk, frame->account, each->data, FRAME_COPY);
    g_hash_table_add(talk->listened, g_steal_pointer(&key));
}

static void send_text(Talk *talk, const Frame *frame, ParlourPeerKind kind)
{
    gboolean is_chat = frame->type == FRAME_CHAT;
    if (!(is_chat ? talk->host->chat : talk->host->say))
        return;
    if (!is_chat && kind == PARLOUR_PEER_ROOM && others_encrypt(talk, frame, kind) &&
        ask_privacy(talk, frame, kind) == PARLOUR_IN_CLEAR)
        return;
    talk->is_sending = TRUE;
    (is_chat ? talk->host->chat : talk->host->say)(frame->account, kind, frame->peer, frame->text,
                                                   talk->host_data);
    talk->is_sending = FALSE;
    /* A room sends it back by itself. */
    if (is_chat && kind != PARLOUR_PEER_ROOM)
        talk_add(talk, frame->account, line_new(kind, frame->peer, frame->text, FRAME_OWN), FALSE);
}

static gboolean may_upload(Talk *talk, const Frame *frame, ParlourPeerKind kind)
{
    return !others_encrypt(talk, frame, kind) && talk->host->connects_directly &&
           talk->host->connects_directly(frame->account, talk->host_data);
}

static void answer(Talk *talk, const Frame *question, ParlourPeerKind kind)
{
    const ParlourHost *host = talk->host;
    gboolean is_file = *question->text != '\0';
    if (is_file && host->send_file) {
        host->send_file(question->account, kind, question->peer, question->text, question->label,
                        talk->host_data);
        return;
    }
    Frame reply = {.type = FRAME_ANSWER, .account = question->account, .label = question->label};
    if (!is_file)
        reply.number = ask_privacy(talk, question, kind);
    if (reply.number == PARLOUR_IN_CLEAR && !may_upload(talk, question, kind))
        reply.number = PARLOUR_TEXT_ONLY;
    child_send(talk->child, &reply);
}

void talk_take_frame(Talk *talk, const Frame *frame)
{
    const ParlourHost *host = talk->host;
    if (frame->number == PARLOUR_PEER_NONE || frame->number > PARLOUR_PEER_ROOM)
        return;
    ParlourPeerKind kind = frame->number;
    if (frame->type == FRAME_SAY || frame->type == FRAME_ASK)
        note_answer(talk, frame, kind);
    if (frame->type == FRAME_NOTE && host->note)
        host->note(frame->account, kind, frame->peer, frame->text, talk->host_data);
    else if (frame->type == FRAME_SHOW && host->show_conversation)
        host->show_conversation(frame->account, kind, frame->peer, talk->host_data);
    else if (frame->type == FRAME_CHAT || frame->type == FRAME_SAY)
        send_text(talk, frame, kind);
    else if (frame->type == FRAME_LISTEN || frame->type == FRAME_UNLISTEN)
        listen_to(talk, frame, kind);
    else if (frame->type == FRAME_ASK)
        answer(talk, frame, kind);
}
