#include "plugin/core/seats/chat/sending/remark-sender.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "plugin/core/alarm.h"
#include "plugin/core/clock.h"
#include "plugin/core/query.h"
#include "plugin/core/seats/chat/dialogue/board-text.h"
#include "plugin/core/seats/chat/sending/upload-budget.h"
#include "plugin/core/seats/chat/sending/uploader.h"

/* A guest would rather have text than wait longer for a picture. */
#define UPLOAD_TIME (10 * DUEL_SECOND)
/* After a failure, so that not every turn waits for the next. */
#define TEXT_TIME (10 * DUEL_MINUTE)

/* Servers keep a file for a few days at least. */
#define LINK_TIME (24 * 60 * DUEL_MINUTE)

/* For the host to say that a line has left. */
#define FATE_TIME DUEL_MINUTE
/* About what a board costs as text or as a picture. It is counted ahead, since the host and the
 * server are asked first, and every other guest would meanwhile find the way clear. */
#define BOARD_BYTES 800

#define GROUP "Picture"

struct RemarkSender {
    Seat *seat;
    Account *account;
    BoardPainter paint;
    GKeyFile *memory; /* of the board that was uploaded last */
    RemarkSent done;
    void *data;
    Uploader *uploader;
    Alarm *upload_alarm;
    Alarm *fate_alarm;
    gint64 text_until;

    /* The delivery that is under way. */
    Remark *remark;
    PeerKind kind;
    char *peer;
    ParlourPrivacy privacy;
    Query *query;
    GCancellable *drawing;
    gssize booked; /* bytes, with the pacer */
    char *ticket;  /* of the line whose fate is awaited */
    char *url;
    char *file; /* that the host uploads, in a folder of its own */
};

static void clear_delivery(RemarkSender *sender)
{
    pacer_charge(account_pacer(sender->account), -sender->booked);
    sender->booked = 0;
    alarm_set(sender->fate_alarm, ALARM_OFF);
    g_clear_pointer(&sender->ticket, g_free);
    uploader_cancel(sender->uploader);
    alarm_set(sender->upload_alarm, ALARM_OFF);
    g_clear_pointer(&sender->query, query_free);
    g_cancellable_cancel(sender->drawing);
    g_clear_object(&sender->drawing);
    if (sender->file) {
        g_autofree char *folder = g_path_get_dirname(sender->file);
        g_unlink(sender->file);
        g_rmdir(folder);
    }
    g_clear_pointer(&sender->file, g_free);
    g_clear_pointer(&sender->url, g_free);
    g_clear_pointer(&sender->peer, g_free);
}

static void conclude(RemarkSender *sender, gboolean has_left, Trouble trouble)
{
    g_autoptr(Remark) remark = g_steal_pointer(&sender->remark);
    clear_delivery(sender);
    sender->done(has_left ? remark : NULL, trouble, sender->data);
}

static void on_fate(RemarkSender *sender, const Fate *fate)
{
    if (g_strcmp0(fate->ticket, sender->ticket) != 0)
        return;
    if (fate->kind == FATE_LEFT)
        delivery_log_note_ticket(sender->seat, fate->ticket);
    conclude(sender, fate->kind == FATE_LEFT, delivery_log_trouble_of(fate));
}

static void on_no_fate(void *sender)
{
    conclude(sender, FALSE, TROUBLE_PASSING);
}

static gboolean is_online(const RemarkSender *sender)
{
    return sender->kind == PEER_CONTACT ? account_is_online(sender->account)
                                        : account_room(sender->account, sender->peer) != NULL;
}

static void on_peer_event(RemarkSender *sender)
{
    if (sender->ticket && !is_online(sender))
        conclude(sender, FALSE, TROUBLE_NONE);
}

static void note_shown(RemarkSender *sender)
{
    if (!sender->remark->shown_at)
        sender->remark->shown_at = clock_now();
}

/* `text` may be NULL. */
static void finish(RemarkSender *sender, const char *text)
{
    note_shown(sender);
    if (!text || !is_online(sender)) {
        conclude(sender, is_online(sender), TROUBLE_NONE);
        return;
    }
    /* The fate may come at once, and then all of the delivery is gone. */
    g_autofree char *ticket = account_new_ticket(sender->kind);
    g_autofree char *peer = g_strdup(sender->peer);
    g_autofree char *line = g_strdup(text);
    sender->ticket = g_strdup(ticket);
    alarm_set(sender->fate_alarm, clock_now() + FATE_TIME);
    account_say_tracked(sender->account, sender->kind, peer, line, ticket);
}

/* A line follows the fence, since an encryption plugin may append blanks to a message. */
static void finish_as_text(RemarkSender *sender)
{
    const Remark *remark = sender->remark;
    g_autofree char *block = board_to_text(remark->board);
    const char *line = remark->line ? remark->line : remark->board->status;
    g_autofree char *text = g_strjoin(
        "\n", block, remark->asks_for_picture ? _("No picture can be sent here just now.") : line,
        NULL);
    finish(sender, text);
}

static void give_up_picture(void *data)
{
    RemarkSender *sender = data;
    if (account_is_online(sender->account))
        sender->text_until = clock_now() + TEXT_TIME;
    finish_as_text(sender);
}

/* A position is one board, whatever words come with it. */
static int board_number(const RemarkSender *sender)
{
    return 1 + 2 * sender->remark->told.clicks + sender->remark->told.end;
}

static void note_upload(RemarkSender *sender, const char *url)
{
    g_key_file_set_integer(sender->memory, GROUP, "board", board_number(sender));
    g_key_file_set_string(sender->memory, GROUP, "url", url ? url : "");
    g_key_file_set_int64(sender->memory, GROUP, "at", clock_now());
}

static gboolean was_uploaded(const RemarkSender *sender)
{
    return g_key_file_get_integer(sender->memory, GROUP, "board", NULL) == board_number(sender);
}

/* NULL if only the host knows the link, or the file may be gone. */
static char *earlier_link(const RemarkSender *sender)
{
    g_autofree char *url = g_key_file_get_string(sender->memory, GROUP, "url", NULL);
    gint64 age = clock_now() - g_key_file_get_int64(sender->memory, GROUP, "at", NULL);
    return was_uploaded(sender) && url && *url && age < LINK_TIME ? g_steal_pointer(&url) : NULL;
}

static void on_file_sent(const Answer *answer, void *data)
{
    RemarkSender *sender = data;
    if (!answer->sent) {
        sender->remark->shown_at = 0;
        give_up_picture(sender);
        return;
    }
    note_upload(sender, NULL);
    pacer_charge(account_pacer(sender->account), BOARD_BYTES);
    finish(sender, sender->remark->line);
}

static void hand_to_host(RemarkSender *sender, GBytes *picture)
{
    /* The host says that it has sent the file some time after the guest has it. */
    note_shown(sender);
    gsize size = 0;
    const char *bytes = g_bytes_get_data(picture, &size);
    g_autofree char *folder = g_dir_make_tmp("parlour-XXXXXX", NULL);
    sender->file = folder ? g_build_filename(folder, UPLOADER_FILE_NAME, NULL) : NULL;
    if (sender->file && g_file_set_contents_full(sender->file, bytes, (gssize)size,
                                                 G_FILE_SET_CONTENTS_NONE, 0600, NULL))
        sender->query = query_send_file(sender->account, sender->kind, sender->peer, sender->file,
                                        on_file_sent, sender);
    else
        give_up_picture(sender);
}

static void on_drawn(GObject *source, GAsyncResult *result, void *data)
{
    g_autoptr(GBytes) picture = g_task_propagate_pointer(G_TASK(result), NULL);
    RemarkSender *sender = data;
    if (!picture)
        return;
    if (sender->privacy == PARLOUR_HOST_UPLOADS) {
        hand_to_host(sender, picture);
    } else {
        alarm_set(sender->upload_alarm, clock_now() + UPLOAD_TIME);
        uploader_start(sender->uploader, picture);
    }
}

static void send_link(const RemarkSender *sender)
{
    static const Route routes[] = {
        [PEER_CONTACT] = ROUTE_DIRECT, [PEER_OCCUPANT] = ROUTE_PRIVATE, [PEER_ROOM] = ROUTE_ROOM};
    g_autofree char *ticket = account_new_ticket(sender->kind);
    char *stanza = stanza_picture(sender->url, routes[sender->kind], sender->peer, ticket);
    delivery_log_note_ticket(sender->seat, ticket);
    if (sender->kind == PEER_ROOM)
        account_post(sender->account, sender->peer, stanza);
    else
        pacer_send(account_pacer(sender->account), stanza);
}

static gboolean can_upload(const RemarkSender *sender)
{
    return sender->privacy == PARLOUR_HOST_UPLOADS ||
           (sender->privacy == PARLOUR_IN_CLEAR && !uploader_lacks_service(sender->uploader));
}

static void on_privacy(const Answer *answer, void *data)
{
    RemarkSender *sender = data;
    sender->privacy = answer->privacy;
    g_clear_pointer(&sender->query, query_free);
    if (sender->url && sender->privacy == PARLOUR_IN_CLEAR) {
        send_link(sender);
        finish(sender, sender->remark->line);
    } else if (can_upload(sender) && !was_uploaded(sender) &&
               upload_budget_spend(account_address(sender->account))) {
        sender->drawing = g_cancellable_new();
        sender->paint(sender->remark->board, sender->drawing, on_drawn, sender);
    } else {
        finish_as_text(sender);
    }
}

static void ask_privacy(RemarkSender *sender)
{
    sender->query = query_privacy(sender->account, sender->kind, sender->peer, on_privacy, sender);
}

/* Encryption may have begun during the upload, so the host is asked again. */
static void on_uploaded(const char *url, void *data)
{
    RemarkSender *sender = data;
    alarm_set(sender->upload_alarm, ALARM_OFF);
    sender->url = g_strdup(url);
    if (!url) {
        give_up_picture(sender);
        return;
    }
    note_upload(sender, url);
    ask_privacy(sender);
}

RemarkSender *remark_sender_new(Seat *seat, RemarkSent done, void *data)
{
    RemarkSender *sender = g_new0(RemarkSender, 1);
    *sender = (RemarkSender){.seat = seat,
                             .account = seat->account,
                             .paint = seat->policy->paint_board,
                             .memory = match_file_keys(seat->file),
                             .done = done,
                             .data = data};
    sender->uploader = uploader_new(seat->account, on_uploaded, sender);
    sender->upload_alarm = alarm_new(give_up_picture, sender);
    sender->fate_alarm = alarm_new(on_no_fate, sender);
    g_object_connect(seat->account, "swapped-signal::fate", on_fate, sender,
                     "swapped-signal::peer-event", on_peer_event, sender, NULL);
    return sender;
}

void remark_sender_free(RemarkSender *sender)
{
    clear_delivery(sender);
    g_clear_pointer(&sender->remark, remark_free);
    uploader_free(sender->uploader);
    alarm_free(sender->upload_alarm);
    alarm_free(sender->fate_alarm);
    g_signal_handlers_disconnect_by_data(sender->account, sender);
    g_free(sender);
}

gboolean remark_sender_is_busy(const RemarkSender *sender)
{
    return sender->remark != NULL;
}

void remark_sender_deliver(RemarkSender *sender, PeerKind kind, const char *peer, Remark *remark)
{
    sender->remark = remark;
    sender->kind = kind;
    sender->peer = g_strdup(peer);
    sender->url = earlier_link(sender);
    if (remark->asks_for_picture)
        sender->text_until = 0;
    if (!remark->board) {
        finish(sender, remark->line);
    } else if (remark->wants_text || !sender->paint || clock_now() < sender->text_until) {
        finish_as_text(sender);
    } else {
        sender->booked = BOARD_BYTES;
        pacer_charge(account_pacer(sender->account), sender->booked);
        ask_privacy(sender);
    }
}
