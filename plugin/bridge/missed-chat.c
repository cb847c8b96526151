#include "plugin/bridge/missed-chat.h"

#include <glib/gi18n-lib.h>

/* Past this the oldest is shown without waiting to see whether it was answered. */
#define MAX_HELD 100

typedef struct {
    ParlourPeerKind kind;
    char *peer;
    char *text; /* NULL if it is encrypted */
    gint64 sent_at;
} MissedLine;

struct MissedChat {
    const HostAccount *account;
    GQueue lines;
};

static void line_free(void *data)
{
    MissedLine *line = data;
    g_free(line->peer);
    g_free(line->text);
    g_free(line);
}

MissedChat *missed_chat_new(const HostAccount *account)
{
    MissedChat *missed = g_new0(MissedChat, 1);
    missed->account = account;
    return missed;
}

void missed_chat_free(MissedChat *missed)
{
    g_queue_clear_full(&missed->lines, line_free);
    g_free(missed);
}

static void show_oldest(MissedChat *missed)
{
    const HostAccount *account = missed->account;
    const ParlourHost *host = account->host;
    MissedLine *line = g_queue_pop_head(&missed->lines);
    g_autofree char *note =
        line->text
            ? g_strdup_printf(_("While you were away, %s wrote: %s"), line->peer, line->text)
            : g_strdup_printf(_("While you were away, %s wrote an encrypted message."), line->peer);
    if (host->show_missed)
        host->show_missed(account->address, line->kind, line->peer, line->text ? line->text : note,
                          line->sent_at / 1000, account->host_data);
    else if (host->note)
        host->note(account->address, line->kind, line->peer, note, account->host_data);
    line_free(line);
}

void missed_chat_add(MissedChat *missed, ParlourPeerKind kind, const char *peer,
                     const ChatMessage *message)
{
    MissedLine line = {kind, g_strdup(peer),
                       message->is_unreadable ? NULL : g_strdup(message->text),
                       message->sent_at ? message->sent_at : g_get_real_time() / 1000};
    g_queue_push_tail(&missed->lines, g_memdup2(&line, sizeof line));
    if (missed->lines.length > MAX_HELD)
        show_oldest(missed);
}

void missed_chat_forget(MissedChat *missed, const char *peer)
{
    for (GList *at = missed->lines.head, *next; at; at = next) {
        next = at->next;
        if (g_str_equal(((const MissedLine *)at->data)->peer, peer)) {
            line_free(at->data);
            g_queue_delete_link(&missed->lines, at);
        }
    }
}

void missed_chat_show(MissedChat *missed)
{
    while (missed->lines.head)
        show_oldest(missed);
}
