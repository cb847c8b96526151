#include "plugin/shell/app/hosted.h"
#include "skins/board/picture.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/jid.h"
#include "base/settings.h"
#include "plugin/bridge/channel.h"
#include "plugin/bridge/line-label.h"
#include "plugin/bridge/parlour.h"
#include "plugin/core/core.h"
#include "plugin/core/disk/history.h"
#include "plugin/core/last-terms.h"
#include "plugin/games/list.h"
#include "plugin/shell/app/app.h"
#include "plugin/shell/app/hosted-people.h"
#include "plugin/shell/desktop/notify.h"
#include "plugin/shell/duel/core-windows.h"
#include "plugin/shell/people/challenge-dialog.h"
#include "plugin/shell/window/dialog.h"

/* Stanzas come in bursts, and each would otherwise cost a new process. */
#define LINGER_MS 1000

typedef struct {
    Channel *channel;
    CoreHost host; /* what the chat client can do is known once an account is online */
    Core *core;
    gboolean has_display;
    GHashTable *accounts; /* the bare addresses of those online */
    GtkWidget *problem_dialog;

    gboolean told_live;
    guint linger_timer;
    gboolean has_lingered;
    guint32 told_idle_at; /* how many frames had been read by then */
    int status;
} Hosted;

static PeerKind kind_of(const Frame *frame)
{
    return (PeerKind)(frame->number & FRAME_KIND_MASK);
}

static const char *unless_empty(const char *text)
{
    return *text ? text : NULL;
}

static void tell_host(const Hosted *hosted, const Frame *frame)
{
    if (hosted->channel)
        channel_send(hosted->channel, frame);
}

static void send_stanza(const char *account, const char *stanza, void *hosted)
{
    tell_host(hosted, &(Frame){.type = FRAME_SEND, .account = account, .text = stanza});
    /* The kernel tends to wake the host on this core, where it would wait while we draw. */
    sched_yield();
}

static void send_note(const char *account, PeerKind kind, const char *peer, const char *text,
                      void *hosted)
{
    tell_host(hosted, &(Frame){FRAME_NOTE, kind, account, peer, .text = text});
}

static void send_chat(const char *account, PeerKind kind, const char *peer, const char *text,
                      void *hosted)
{
    tell_host(hosted, &(Frame){FRAME_CHAT, kind, account, peer, .text = text});
}

static void say(const char *account, PeerKind kind, const char *peer, const char *text,
                const char *ticket, void *hosted)
{
    tell_host(hosted, &(Frame){FRAME_SAY, kind, account, peer, text, ticket});
}

static void listen_to(const char *account, PeerKind kind, const char *peer, gboolean wanted,
                      void *hosted)
{
    FrameType type = wanted ? FRAME_LISTEN : FRAME_UNLISTEN;
    tell_host(hosted, &(Frame){type, kind, account, .peer = peer});
}

static void ask(const char *account, PeerKind kind, const char *peer, const char *path,
                const char *ticket, void *hosted)
{
    tell_host(hosted, &(Frame){FRAME_ASK, kind, account, peer, path, ticket});
}

static void show_conversation(const char *account, PeerKind kind, const char *peer, void *hosted)
{
    tell_host(hosted, &(Frame){FRAME_SHOW, kind, account, .peer = peer});
}

static void mark_read(const char *account, PeerKind kind, const char *peer, void *hosted)
{
    tell_host(hosted, &(Frame){FRAME_READ, kind, account, .peer = peer});
}

/* An answer to what the player did in the chat client belongs there. */
static void refuse(const Hosted *hosted, const char *text)
{
    tell_host(hosted, &(Frame){.type = FRAME_PROBLEM, .text = text});
}

/* One dialog at a time; the chat client shows the rest. */
static void on_core_problem(Core *core, const char *text, Hosted *hosted)
{
    if (hosted->has_display && !hosted->problem_dialog)
        g_set_weak_pointer(&hosted->problem_dialog, dialog_tell(NULL, "Parlour", text));
    else
        refuse(hosted, text);
}

static void apply_settings(Core *core)
{
    g_autofree char *name = settings_get_player_name();
    core_set_player_name(core, name);
    core_set_inviters(core, settings_get_inviters());
}

/* A challenge that is turned away opens no window to show this in. */
static void warn_of_settings(const Hosted *hosted)
{
    const char *warning = settings_claim_privacy_warning();
    if (warning)
        tell_host(hosted, &(Frame){.type = FRAME_PROBLEM, .text = warning});
}

static gboolean is_meant(const Frame *request, const char *account)
{
    return !*request->account || g_str_equal(request->account, account);
}

static Match *find_match(const Hosted *hosted, const Frame *request, MatchPhase phase)
{
    g_autofree const char **accounts =
        (const char **)g_hash_table_get_keys_as_array(hosted->accounts, NULL);
    Match *match = NULL;
    for (const char **account = accounts; *account && !match; account++) {
        if (is_meant(request, *account))
            match = core_find_match(hosted->core, *account, phase, unless_empty(request->peer));
    }
    return match;
}

static void answer_invitation(const Hosted *hosted, const Frame *request, gboolean accept)
{
    Match *match = find_match(hosted, request, MATCH_INVITED);
    if (!match)
        refuse(hosted, *request->peer ? _("There is no invitation to answer in this conversation.")
                                      : _("There is no invitation to answer."));
    else if (accept)
        match_accept(match, settings_get_watchable());
    else
        match_decline(match);
}

static void cancel_challenge(const Hosted *hosted, const Frame *request)
{
    Match *match = find_match(hosted, request, MATCH_CALLING);
    if (match)
        match_cancel(match);
    else
        refuse(hosted, *request->peer ? _("There is no challenge to cancel in this conversation.")
                                      : _("There is no challenge to cancel."));
}

/* With none to play, the home window shows the list. */
static void resume_duels(Hosted *hosted, const Frame *request)
{
    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) duels = history_unfinished(problems);
    g_autoptr(GHashTable) resumed = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < duels->len; i++) {
        const UnfinishedDuel *duel = duels->pdata[i];
        if (duel->kind != UNFINISHED_SERIES && is_meant(request, duel->account) &&
            g_hash_table_contains(hosted->accounts, duel->account) &&
            g_hash_table_add(resumed, duel->account))
            core_resume(hosted->core, duel->account, NULL);
    }
    for (guint i = 0; i < problems->len; i++)
        on_core_problem(hosted->core, problems->pdata[i], hosted);
    if (g_hash_table_size(resumed) == 0)
        app_open("home", NULL);
}

/* Terms that are not named stay as they were last time. */
static void challenge(const Hosted *hosted, const Frame *request, const char *named_terms)
{
    GameTerms terms;
    g_autoptr(GError) error = NULL;
    if (!last_terms_with(named_terms, &terms, &error)) {
        refuse(hosted, error->message);
        return;
    }
    last_terms_set(&terms);
    core_challenge(hosted->core, request->account, kind_of(request), request->peer,
                   unless_empty(request->label), settings_get_watchable(), &terms);
}

/* What app_open() knows the action as. */
static const char *find_window(const char *action)
{
    static const ListedGame games[] = {FOR_EACH_GAME(LISTED_GAME)};
    for (gsize i = 0; i < G_N_ELEMENTS(games); i++) {
        if (g_strcmp0(games[i].solo.command, action) == 0)
            return games[i].id;
    }
    return action;
}

static void run_action(Hosted *hosted, const Frame *request)
{
    const char *action = request->text;
    if (!hosted->has_display) {
        refuse(hosted, _("Parlour's games open in windows, and there is no display here. Start "
                         "your chat client in a graphical session, or with “ssh -X”."));
        return;
    }
    notify_player_asked();
    if (g_str_has_prefix(action, "challenge"))
        challenge(hosted, request, action + strlen("challenge"));
    else if (g_str_equal(action, "new"))
        challenge_dialog_present_for(unless_empty(request->account), unless_empty(request->peer),
                                     unless_empty(request->label));
    else if (g_str_equal(action, "watch"))
        core_open_lobby(hosted->core, request->account, request->peer);
    else if (g_str_equal(action, "accept") || g_str_equal(action, "decline"))
        answer_invitation(hosted, request, g_str_equal(action, "accept"));
    else if (g_str_equal(action, "cancel"))
        cancel_challenge(hosted, request);
    else if (g_str_equal(action, "resume"))
        resume_duels(hosted, request);
    else if (g_str_equal(action, "history"))
        app_open("home", NULL);
    else
        app_open(find_window(action), NULL);
}

static void tell_live(Hosted *hosted)
{
    hosted->told_live = core_is_live(hosted->core);
    tell_host(hosted, &(Frame){.type = FRAME_LIVE, .number = hosted->told_live});
}

static void hear(const Hosted *hosted, const Frame *frame)
{
    PeerKind kind = kind_of(frame);
    g_autofree char *room = kind == PEER_ROOM ? jid_bare(frame->peer) : NULL;
    ChatLine line = {
        .kind = kind,
        .peer = room ? room : frame->peer,
        .nick = room ? jid_resource(frame->peer) : NULL,
        .text = frame->text,
        .is_reaction = (frame->number & FRAME_REACTION) != 0,
        .is_unreadable = (frame->number & FRAME_UNREADABLE) != 0,
        .is_own = (frame->number & FRAME_OWN) != 0,
        .waited = (frame->number & FRAME_WAITED) != 0,
        .is_copy = (frame->number & FRAME_COPY) != 0,
        .unlistened = (frame->number & FRAME_UNLISTENED) != 0,
    };
    g_auto(GStrv) ids = line_label_read(frame->label, &line);
    core_hear(hosted->core, frame->account, &line);
}

static void take_answer(const Hosted *hosted, const Frame *frame)
{
    Answer answer = {.sent = frame->number == FRAME_SENT,
                     .privacy = (ParlourPrivacy)(frame->number & ~(guint32)FRAME_SENT)};
    core_answer(hosted->core, frame->account, frame->label, &answer);
}

static void on_frame(const Frame *frame, void *data)
{
    Hosted *hosted = data;
    switch (frame->type) {
    case FRAME_ONLINE:
        hosted->host.say = frame->number & FRAME_CAN_SAY ? say : NULL;
        hosted->host.passes_iq = (frame->number & FRAME_PASSES_IQ) != 0;
        g_hash_table_add(hosted->accounts, jid_bare(frame->account));
        core_account_online(hosted->core, frame->account, unless_empty(frame->label));
        break;
    case FRAME_OFFLINE:
        g_hash_table_remove(hosted->accounts, frame->account);
        core_account_offline(hosted->core, frame->account);
        break;
    case FRAME_RECEIVE:
        core_receive(hosted->core, frame->account, frame->text, frame->number != 0);
        break;
    case FRAME_HEAR:
        hear(hosted, frame);
        break;
    case FRAME_ANSWER:
        take_answer(hosted, frame);
        break;
    case FRAME_SAID:
        core_tell_fate(hosted->core, frame->account, frame->label,
                       frame->number == FRAME_SENT ? FATE_LEFT : FATE_HELD);
        break;
    case FRAME_RUN:
        core_set_sees_presence(hosted->core, frame->account, frame->peer,
                               (frame->number & FRAME_SEES_PRESENCE) != 0);
        run_action(hosted, frame);
        break;
    case FRAME_RESUME:
        if (hosted->has_display)
            core_resume(hosted->core, frame->account, frame->peer);
        break;
    case FRAME_CONTACTS:
    case FRAME_AVATAR:
        hosted_people_take(frame);
        break;
    case FRAME_LIVE:
        tell_live(hosted);
        break;
    default:
        break;
    }
}

static void on_channel_ended(ChannelEnd how, void *data)
{
    Hosted *hosted = data;
    /* The channel stays open for now: its end tells the bridge that the kept duels are free. */
    hosted->status = how == CHANNEL_MISMATCHED ? EXIT_FAILURE : EXIT_SUCCESS;
}

static gboolean on_lingered(void *data)
{
    Hosted *hosted = data;
    hosted->linger_timer = 0;
    hosted->has_lingered = TRUE;
    return G_SOURCE_REMOVE;
}

/* The bridge decides when we leave, since only it knows whether more is on its way. */
static void report_activity(Hosted *hosted)
{
    if (hosted->told_live != core_is_live(hosted->core))
        tell_live(hosted);
    guint32 frames_read = channel_frames_read(hosted->channel);
    if (app_is_held() || core_is_busy(hosted->core)) {
        g_clear_handle_id(&hosted->linger_timer, g_source_remove);
        hosted->has_lingered = FALSE;
        hosted->told_idle_at = 0;
    } else if (!hosted->has_lingered && !hosted->linger_timer) {
        hosted->linger_timer = g_timeout_add(LINGER_MS, on_lingered, hosted);
    } else if (hosted->has_lingered && hosted->told_idle_at != frames_read) {
        hosted->told_idle_at = frames_read;
        tell_host(hosted, &(Frame){.type = FRAME_IDLE, .number = frames_read});
    }
}

static gboolean take_channel_fd(void)
{
    struct stat file;
    return fstat(CHANNEL_CHILD_FD, &file) == 0 && S_ISSOCK(file.st_mode) &&
           fcntl(CHANNEL_CHILD_FD, F_SETFD, FD_CLOEXEC) == 0;
}

static void start_core(Hosted *hosted)
{
    hosted->host = (CoreHost){
        .send = send_stanza,
        .note = send_note,
        .chat = send_chat,
        .show_conversation = show_conversation,
        .listen = listen_to,
        .mark_read = mark_read,
        .ask = ask,
    };
    hosted->has_display = app_open_display();
    hosted->core = core_new(&hosted->host, hosted);
    core_set_painter(hosted->core, board_picture_draw);
    core_set_no_display(hosted->core, !hosted->has_display);
    apply_settings(hosted->core);
    g_signal_connect_swapped(settings_get(), "changed", G_CALLBACK(apply_settings), hosted->core);
    warn_of_settings(hosted);
    g_signal_connect_swapped(settings_get(), "problem", G_CALLBACK(warn_of_settings), hosted);
    g_signal_connect(hosted->core, "problem", G_CALLBACK(on_core_problem), hosted);
    core_windows_attach(hosted->core);
    app_attach(hosted->core);
}

/* No match is released, so nothing is cancelled or offered: the duels stay as they are on disk.
 * Their windows go with the core. */
static void stop_core(Hosted *hosted)
{
    g_signal_handlers_disconnect_by_data(settings_get(), hosted->core);
    g_signal_handlers_disconnect_by_data(settings_get(), hosted);
    g_signal_handlers_disconnect_by_data(hosted->core, hosted);
    g_object_run_dispose(G_OBJECT(hosted->core));
    g_clear_object(&hosted->core);
    g_clear_weak_pointer(&hosted->problem_dialog);
}

int hosted_run(void)
{
    static const ChannelHandlers handlers = {.frame = on_frame, .ended = on_channel_ended};
    if (!take_channel_fd()) {
        g_printerr("parlour: %s\n", _("Only a chat client's plugin can use --hosted."));
        return EXIT_FAILURE;
    }
    /* The bridge gives us no standard output, where GLib would write debug messages. */
    g_log_writer_default_set_use_stderr(TRUE);
    Hosted hosted = {.status = -1};
    hosted.accounts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    hosted.channel = channel_new(CHANNEL_CHILD_FD, &handlers, &hosted);
    hosted_people_use(hosted.channel);
    start_core(&hosted);
    while (hosted.status < 0) {
        report_activity(&hosted);
        g_main_context_iteration(NULL, TRUE);
    }
    g_clear_handle_id(&hosted.linger_timer, g_source_remove);
    stop_core(&hosted);
    hosted_people_use(NULL);
    g_clear_pointer(&hosted.channel, channel_free);
    g_hash_table_unref(hosted.accounts);
    return hosted.status;
}
