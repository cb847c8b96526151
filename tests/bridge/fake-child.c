#include "tests/bridge/fake-child.h"

#include <unistd.h>

#include "plugin/bridge/channel.h"
#include "plugin/bridge/parlour.h"

static Channel *to_bridge;
static gboolean is_live;

static void describe(const Frame *frame)
{
    static const char *const names[FRAME_TYPE_COUNT] = {
        [FRAME_ONLINE] = "online", [FRAME_OFFLINE] = "offline", [FRAME_RECEIVE] = "receive",
        [FRAME_RUN] = "run",       [FRAME_RESUME] = "resume",   [FRAME_HEAR] = "hear",
        [FRAME_ANSWER] = "answer", [FRAME_SAID] = "said",
    };
    g_autofree char *text =
        frame->type == FRAME_HELLO
            ? g_strdup_printf("started %d", getpid())
            : g_strdup_printf("%s %s|%s|%s|%s|%u", names[frame->type], frame->account, frame->peer,
                              frame->text, frame->label, frame->number);
    channel_send(to_bridge, &(Frame){.type = FRAME_PROBLEM, .text = text});
}

static void say_one_of_everything(const char *account)
{
    const Frame frames[] = {
        {FRAME_SEND, 0, account, .text = "<message/>"},
        {FRAME_SEND, 0, "offline@example.org", .text = "<message/>"},
        {FRAME_NOTE, PARLOUR_PEER_CONTACT, account, "bob@example.org", .text = "a note"},
        {FRAME_NOTE, 99, account, "bob@example.org", .text = "of no kind"},
        {FRAME_CHAT, PARLOUR_PEER_ROOM, account, "den@rooms.example.org", .text = "a line"},
        {FRAME_SHOW, PARLOUR_PEER_OCCUPANT, account, .peer = "den@rooms.example.org/Bob"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(frames); i++)
        channel_send(to_bridge, &frames[i]);
    is_live = TRUE;
}

static void converse(const Frame *request)
{
    const char *action = request->text, *account = request->account, *peer = request->peer;
    guint32 kind = request->number & FRAME_KIND_MASK;
    g_autofree char *probe = g_strdup_printf("<presence type='probe' to='%s'/>", peer);
    if (g_str_equal(action, "accept"))
        channel_send(to_bridge, &(Frame){FRAME_LISTEN, kind, account, .peer = peer});
    if (g_str_equal(action, "decline"))
        channel_send(to_bridge, &(Frame){FRAME_UNLISTEN, kind, account, .peer = peer});
    if (g_str_equal(action, "resume"))
        channel_send(to_bridge, &(Frame){FRAME_SEND, 0, account, .text = probe});
}

static void speak(const char *account, guint32 kind, const char *peer)
{
    const Frame frames[] = {
        {FRAME_SAY, kind, account, peer, "a\nboard", "t0"},
        {FRAME_CHAT, kind, account, peer, .text = "a line"},
        {FRAME_ASK, kind, account, peer, NULL, "t1"},
        {FRAME_ASK, kind, account, peer, "/board.png", "t2"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(frames); i++)
        channel_send(to_bridge, &frames[i]);
}

static void on_frame(const Frame *frame, void *data)
{
    static gboolean is_idle;
    if (frame->type == FRAME_RUN)
        converse(frame);
    if (frame->type == FRAME_LIVE)
        channel_send(to_bridge, &(Frame){.type = FRAME_LIVE, .number = is_live});
    else
        describe(frame);
    if (g_str_equal(frame->text, "practice"))
        speak(frame->account, frame->number & FRAME_KIND_MASK, frame->peer);
    if (g_str_equal(frame->text, "puzzle"))
        say_one_of_everything(frame->account);
    if (frame->type != FRAME_LIVE)
        is_idle = g_str_equal(frame->text, "settings");
    if (is_idle)
        channel_send(to_bridge,
                     &(Frame){.type = FRAME_IDLE, .number = channel_frames_read(to_bridge)});
}

static void on_ended(ChannelEnd how, void *data)
{
    g_clear_pointer(&to_bridge, channel_free);
}

static int impersonate(const char *manner)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    if (g_str_equal(manner, "mute"))
        return 2;
    if (g_str_equal(manner, "newer"))
        frame_write(&(Frame){.type = FRAME_HELLO, .number = FRAME_VERSION + 1}, bytes);
    else
        g_byte_array_append(bytes, (const guint8 *)"Usage: ", 7);
    if (write(CHANNEL_CHILD_FD, bytes->data, bytes->len) > 0)
        pause();
    return 1;
}

int fake_child_run(void)
{
    static const ChannelHandlers handlers = {.frame = on_frame, .ended = on_ended};
    if (g_getenv("FAKE_CHILD"))
        return impersonate(g_getenv("FAKE_CHILD"));
    to_bridge = channel_new(CHANNEL_CHILD_FD, &handlers, NULL);
    while (to_bridge)
        g_main_context_iteration(NULL, TRUE);
    return 0;
}
