#include "tests/core/seats/talking.h"

#include "plugin/core/seats/chat/chat-seat.h"
#include "plugin/core/seats/chat/dialogue/board-text.h"
#include "plugin/core/seats/chat/sending/http.h"
#include "skins/board/picture.h"

HostLog talk;
static char *taken;
static GHashTable *tests;

/* Linked in place of the real ones, so that an upload reaches no server. */
void *__wrap_dlopen(const char *path, int flags);
void *__wrap_dlsym(void *module, const char *name);
void *__real_dlsym(void *module, const char *name);

gboolean http_put(const HttpPut *put, GCancellable *cancellable, GError **error)
{
    talk.uploads++;
    if (talk.on_upload)
        talk.on_upload();
    return TRUE;
}

void *__wrap_dlopen(const char *path, int flags)
{
    return &talk;
}

void *__wrap_dlsym(void *module, const char *name)
{
    /* The sanitizers look up the C library this way as they start. */
    if (module != &talk)
        return __real_dlsym(module, name);
    g_assert_cmpstr(name, ==, HTTP_ENTRY_POINT);
    return http_put;
}

static void check_board(const char *text)
{
    g_auto(GStrv) parts = g_strsplit(text, "```", -1);
    g_assert_cmpuint(g_strv_length(parts), ==, 3);
    g_assert_null(strpbrk(parts[1], "<>&"));
    g_auto(GStrv) lines = g_strsplit(parts[1], "\n", -1);
    for (char **line = lines; *line; line++)
        g_assert_cmpint(g_utf8_strlen(*line, -1), <=, GUEST_BOARD_COLUMNS);
}

/* Questions to the server are left for the test to answer. */
static void on_send(const char *account, const char *stanza, void *user)
{
    if (g_str_has_prefix(stanza, "<iq"))
        g_ptr_array_add(((User *)user)->sent, g_strdup(stanza));
    else
        user_send(user, stanza);
}

static void on_say(const char *account, PeerKind kind, const char *peer, const char *text,
                   const char *ticket, void *user)
{
    /* Another Parlour would otherwise answer it. */
    g_assert_cmpint(guest_input_read(text).meaning, ==, GUEST_CONVERSATION);
    if (g_str_has_prefix(text, "```"))
        check_board(text);
    FateKind fate = talk.carry ? talk.carry(text, ticket) : FATE_LEFT;
    if (fate == FATE_LEFT)
        g_ptr_array_add(talk.said, g_strdup(text));
    g_string_append_printf(talk.addressees, "%s ", peer);
    g_strlcpy(talk.ticket, ticket, sizeof talk.ticket);
    core_tell_fate(((User *)user)->core, account, ticket, fate);
}

static void on_note(const char *account, PeerKind kind, const char *peer, const char *text,
                    void *user)
{
    g_string_append_printf(((User *)user)->notes, "%s: %s\n", peer, text);
}

char *talking_bounce_of(const char *from, const char *ticket, gboolean is_final)
{
    return g_strdup_printf("<message type='error' from='%s' id='%s'><error type='%s'>"
                           "<%s xmlns='urn:ietf:params:xml:ns:xmpp-stanzas'/></error></message>",
                           from, ticket, is_final ? "cancel" : "wait",
                           is_final ? "service-unavailable" : "resource-constraint");
}

static void on_ask(const char *account, PeerKind kind, const char *peer, const char *path,
                   const char *ticket, void *user)
{
    if (path) {
        g_autoptr(GFile) file = g_file_new_for_path(path);
        g_ptr_array_add(talk.files, g_file_load_bytes(file, NULL, NULL, NULL));
    }
    core_answer(((User *)user)->core, account, ticket,
                &(Answer){.privacy = talk.privacy, .sent = talk.sends_files});
}

static void on_match(Core *core, Match *match, User *user)
{
    g_object_ref(match);
    g_ptr_array_remove(user->matches, match);
    g_ptr_array_add(user->matches, match);
}

/* A table has no window, so the tests look at it as the bot does. */
static void on_added(Core *core, Match *match, User *user)
{
    if (g_str_equal(match_get_seat(match, SEAT_OWN)->kind->name, CHAT_SEAT))
        on_match(core, match, user);
}

void talking_start_core(User *user)
{
    static const CoreHost host = {
        .send = on_send, .note = on_note, .say = on_say, .ask = on_ask, .passes_iq = TRUE};
    user_stop_core(user);
    user->core = core_new(&host, user);
    core_set_painter(user->core, board_picture_draw);
    g_signal_connect(user->core, "match-added", G_CALLBACK(on_added), user);
    g_signal_connect(user->core, "present-match", G_CALLBACK(on_match), user);
}

void talking_restart(User *user)
{
    talking_start_core(user);
    user_connect(user);
}

User *talking_user(const char *address)
{
    User *user = world_user_without_parlour(address);
    talking_restart(user);
    return user;
}

static void run_test(void)
{
    talk = (HostLog){.addressees = g_string_new(NULL),
                     .said = g_ptr_array_new_with_free_func(g_free),
                     .files = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref)};
    ((void (*)(void))g_hash_table_lookup(tests, g_test_get_path()))();
    g_clear_pointer(&talk.said, g_ptr_array_unref);
    g_clear_pointer(&talk.files, g_ptr_array_unref);
    g_string_free(talk.addressees, TRUE);
    g_clear_pointer(&taken, g_free);
}

void talking_add_test(const char *path, void (*test)(void))
{
    tests = tests ? tests : g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(tests, (char *)path, test);
    world_add_test(path, run_test);
}

void guest_sends(User *to, const ChatLine *line)
{
    world_wait(DUEL_SECOND / 2);
    core_hear(to->core, to->bare, line);
    world_settle();
}

void guest_says_as(User *to, const char *from, const char *text, const char *id)
{
    PeerKind kind = jid_resource(from) ? PEER_OCCUPANT : PEER_CONTACT;
    guest_sends(to, &(ChatLine){.kind = kind, .peer = from, .text = text, .id = id});
}

void guest_says(User *to, const char *text)
{
    guest_says_as(to, GUEST, text, NULL);
}

void occupant_says_to_room(User *to, const char *nick, const char *text)
{
    guest_sends(to, &(ChatLine){.kind = PEER_ROOM, .peer = ROOM, .nick = nick, .text = text});
}

void guest_moves(User *to)
{
    const Field *field = position_field(&user_view(to)->position);
    g_autofree char *name = field_cell_name(field, first_closed_cell(field));
    guest_says_as(to, user_view(to)->peer, name, NULL);
}

const char *talking_take(void)
{
    g_ptr_array_add(talk.said, NULL);
    g_free(taken);
    taken = g_strjoinv("\n--\n", (char **)talk.said->pdata);
    g_ptr_array_set_size(talk.said, 0);
    return taken;
}

User *talking_invite(FieldShape shape)
{
    User *alice = talking_user("alice@test/desk");
    world_challenge(alice, world_user_without_parlour(GUEST "/phone"));
    g_assert_false(user_view(alice)->offers_chat);
    world_wait(7 * DUEL_SECOND);
    g_assert_true(user_view(alice)->offers_chat);
    match_play_by_chat(user_match(alice), field_shape_variant(shape));
    world_settle();
    return alice;
}

gboolean talking_pass_turn(User *alice, gboolean to_guest)
{
    while (user_view(alice)->phase == MATCH_PLAYING && user_view(alice)->can_move == to_guest) {
        guint clicks = position_field(&user_view(alice)->position)->clicks;
        (to_guest ? user_click : guest_moves)(alice);
        world_settle();
        g_assert_cmpuint(position_field(&user_view(alice)->position)->clicks, ==, clicks + 1);
    }
    return user_view(alice)->phase == MATCH_PLAYING;
}

User *talking_start(FieldShape shape)
{
    User *alice = talking_invite(shape);
    guest_says(alice, "yes");
    g_assert_true(talking_pass_turn(alice, TRUE));
    talking_take();
    return alice;
}
