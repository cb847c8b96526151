#include "plugin/core/guest/courier.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "plugin/core/alarm.h"
#include "plugin/core/clock.h"
#include "plugin/core/guest/picture.h"
#include "plugin/core/guest/upload-budget.h"
#include "plugin/core/guest/uploader.h"
#include "plugin/core/query.h"

/* A guest would rather have text than wait longer for a picture. */
#define UPLOAD_TIME (10 * DUEL_SECOND)
/* After a failure, so that not every turn waits for the next. */
#define TEXT_TIME (10 * DUEL_MINUTE)

/* Servers keep a file for a few days at least. */
#define LINK_TIME (24 * 60 * DUEL_MINUTE)

#define GROUP "Picture"

struct Courier {
    Account *account;
    GKeyFile *memory; /* of the board that was uploaded last */
    CourierDone done;
    void *data;
    Uploader *uploader;
    Alarm *upload_alarm;
    gint64 text_until;

    /* The delivery that is under way. */
    Remark *remark;
    PeerKind kind;
    char *peer;
    Privacy privacy;
    Query *query;
    GCancellable *drawing;
    char *url;
    char *file; /* that the host uploads, in a folder of its own */
};

static void clear_delivery(Courier *courier)
{
    uploader_cancel(courier->uploader);
    alarm_set(courier->upload_alarm, ALARM_OFF);
    g_clear_pointer(&courier->query, query_free);
    g_cancellable_cancel(courier->drawing);
    g_clear_object(&courier->drawing);
    if (courier->file) {
        g_autofree char *folder = g_path_get_dirname(courier->file);
        g_unlink(courier->file);
        g_rmdir(folder);
    }
    g_clear_pointer(&courier->file, g_free);
    g_clear_pointer(&courier->url, g_free);
    g_clear_pointer(&courier->peer, g_free);
}

/* `text` may be NULL. */
static void finish(Courier *courier, const char *text)
{
    g_autoptr(Remark) remark = g_steal_pointer(&courier->remark);
    gboolean is_online = courier->kind == PEER_CONTACT
                             ? account_is_online(courier->account)
                             : account_room(courier->account, courier->peer) != NULL;
    if (text && is_online)
        account_say(courier->account, courier->kind, courier->peer, text);
    clear_delivery(courier);
    courier->done(is_online ? remark : NULL, courier->data);
}

/* A line follows the fence, since an encryption plugin may append blanks to a message. */
static void finish_as_text(Courier *courier)
{
    const Remark *remark = courier->remark;
    g_autofree char *block = guest_board_to_text(remark->board);
    const char *line = remark->line ? remark->line : remark->board->status;
    g_autofree char *text = g_strjoin(
        "\n", block, remark->asks_for_picture ? _("No picture can be sent here just now.") : line,
        NULL);
    finish(courier, text);
}

static void give_up_picture(void *data)
{
    Courier *courier = data;
    if (account_is_online(courier->account))
        courier->text_until = clock_now() + TEXT_TIME;
    finish_as_text(courier);
}

/* A position is one board, whatever words come with it. */
static int board_number(const Courier *courier)
{
    return 1 + 2 * courier->remark->told.clicks + courier->remark->told.end;
}

static void note_upload(Courier *courier, const char *url)
{
    g_key_file_set_integer(courier->memory, GROUP, "board", board_number(courier));
    g_key_file_set_string(courier->memory, GROUP, "url", url ? url : "");
    g_key_file_set_int64(courier->memory, GROUP, "at", clock_now());
}

static gboolean was_uploaded(const Courier *courier)
{
    return g_key_file_get_integer(courier->memory, GROUP, "board", NULL) == board_number(courier);
}

/* NULL if only the host knows the link, or the file may be gone. */
static char *earlier_link(const Courier *courier)
{
    g_autofree char *url = g_key_file_get_string(courier->memory, GROUP, "url", NULL);
    gint64 age = clock_now() - g_key_file_get_int64(courier->memory, GROUP, "at", NULL);
    return was_uploaded(courier) && url && *url && age < LINK_TIME ? g_steal_pointer(&url) : NULL;
}

static void on_file_sent(const Answer *answer, void *data)
{
    Courier *courier = data;
    if (!answer->sent) {
        give_up_picture(courier);
        return;
    }
    note_upload(courier, NULL);
    finish(courier, courier->remark->line);
}

static void hand_to_host(Courier *courier, GBytes *picture)
{
    gsize size = 0;
    const char *bytes = g_bytes_get_data(picture, &size);
    g_autofree char *folder = g_dir_make_tmp("parlour-XXXXXX", NULL);
    courier->file = folder ? g_build_filename(folder, UPLOADER_FILE_NAME, NULL) : NULL;
    if (courier->file && g_file_set_contents_full(courier->file, bytes, (gssize)size,
                                                  G_FILE_SET_CONTENTS_NONE, 0600, NULL))
        courier->query = query_send_file(courier->account, courier->kind, courier->peer,
                                         courier->file, on_file_sent, courier);
    else
        give_up_picture(courier);
}

static void on_drawn(GObject *source, GAsyncResult *result, void *data)
{
    g_autoptr(GBytes) picture = guest_picture_draw_finish(result);
    Courier *courier = data;
    if (!picture)
        return;
    if (courier->privacy == PRIVACY_HOST_UPLOADS) {
        hand_to_host(courier, picture);
    } else {
        alarm_set(courier->upload_alarm, clock_now() + UPLOAD_TIME);
        uploader_start(courier->uploader, picture);
    }
}

static void send_link(const Courier *courier)
{
    static const Route routes[] = {
        [PEER_CONTACT] = ROUTE_DIRECT, [PEER_OCCUPANT] = ROUTE_PRIVATE, [PEER_ROOM] = ROUTE_ROOM};
    char *stanza = stanza_picture(courier->url, routes[courier->kind], courier->peer);
    if (courier->kind == PEER_ROOM)
        account_post(courier->account, courier->peer, stanza);
    else
        pacer_send(account_pacer(courier->account), stanza);
}

static void on_privacy(const Answer *answer, void *data)
{
    Courier *courier = data;
    courier->privacy = answer->privacy;
    g_clear_pointer(&courier->query, query_free);
    if (courier->url && courier->privacy == PRIVACY_CLEAR) {
        send_link(courier);
        finish(courier, courier->remark->line);
    } else if (courier->privacy != PRIVACY_TEXT_ONLY && !was_uploaded(courier) &&
               upload_budget_spend(account_address(courier->account))) {
        courier->drawing = g_cancellable_new();
        guest_picture_draw_async(courier->remark->board, courier->drawing, on_drawn, courier);
    } else {
        finish_as_text(courier);
    }
}

static void ask_privacy(Courier *courier)
{
    courier->query =
        query_privacy(courier->account, courier->kind, courier->peer, on_privacy, courier);
}

/* Encryption may have begun during the upload, so the host is asked again. */
static void on_uploaded(const char *url, void *data)
{
    Courier *courier = data;
    alarm_set(courier->upload_alarm, ALARM_OFF);
    courier->url = g_strdup(url);
    if (!url) {
        give_up_picture(courier);
        return;
    }
    note_upload(courier, url);
    ask_privacy(courier);
}

Courier *courier_new(Account *account, GKeyFile *memory, CourierDone done, void *data)
{
    Courier *courier = g_new0(Courier, 1);
    *courier = (Courier){.account = account, .memory = memory, .done = done, .data = data};
    courier->uploader = uploader_new(account, on_uploaded, courier);
    courier->upload_alarm = alarm_new(give_up_picture, courier);
    return courier;
}

void courier_free(Courier *courier)
{
    clear_delivery(courier);
    g_clear_pointer(&courier->remark, remark_free);
    uploader_free(courier->uploader);
    alarm_free(courier->upload_alarm);
    g_free(courier);
}

gboolean courier_is_busy(const Courier *courier)
{
    return courier->remark != NULL;
}

void courier_deliver(Courier *courier, PeerKind kind, const char *peer, Remark *remark)
{
    courier->remark = remark;
    courier->kind = kind;
    courier->peer = g_strdup(peer);
    courier->url = earlier_link(courier);
    if (remark->asks_for_picture)
        courier->text_until = 0;
    if (!remark->board)
        finish(courier, remark->line);
    else if (remark->wants_text || clock_now() < courier->text_until)
        finish_as_text(courier);
    else
        ask_privacy(courier);
}
