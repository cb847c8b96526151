#include "tests/core/world.h"

#include "tests/scratch.h"
#include "tests/seeded-games.h"

#define START_TIME ((gint64)1800000000000)
#define TIME_STEP 250

typedef struct {
    User *from;
    char *text;
} Letter;

World world;
static GPtrArray *users;
static GQueue letters;
static GQueue stalled_letters;
static gint64 now;
static gint64 woke_at;
static gint64 began_at;

gint64 clock_now(void)
{
    return now;
}

gint64 clock_woke_at(void)
{
    return woke_at;
}

Boot clock_boot(void)
{
    return (Boot){world.boot_id ? world.boot_id : "first", began_at};
}

void world_set_clock_back(gint64 milliseconds)
{
    now -= milliseconds;
    began_at -= milliseconds;
}

/* Linked in place of the real one: a worker thread would race with the clock above. */
void __wrap_g_task_run_in_thread(GTask *task, GTaskThreadFunc work);
void __wrap_g_task_run_in_thread(GTask *task, GTaskThreadFunc work)
{
    work(task, NULL, g_task_get_task_data(task), NULL);
}

void user_send(User *user, const char *stanza)
{
    g_ptr_array_add(user->sent, g_strdup(stanza));
    Letter *letter = g_new(Letter, 1);
    *letter = (Letter){.from = user, .text = g_strdup(stanza)};
    g_queue_push_tail(user->is_stalled ? &stalled_letters : &letters, letter);
}

static void on_send(const char *account, const char *stanza, void *data)
{
    user_send(data, stanza);
}

static void on_note(const char *account, PeerKind kind, const char *peer, const char *text,
                    void *data)
{
    g_string_append_printf(((User *)data)->notes, "%s: %s\n", peer, text);
}

static void on_chat(const char *account, PeerKind kind, const char *peer, const char *text,
                    void *data)
{
    g_string_append_printf(((User *)data)->chats, "%s: %s\n", peer, text);
}

static void on_match(Core *core, Match *match, User *user)
{
    g_object_ref(match);
    g_ptr_array_remove(user->matches, match);
    g_ptr_array_add(user->matches, match);
}

static void on_lobby(Core *core, Lobby *lobby, gboolean is_asked_for, User *user)
{
    g_set_object(&user->lobby, lobby);
    g_clear_object(&user->room_duels);
    user->room_duels = lobby_open_room_duels(lobby);
}

static void on_problem(Core *core, const char *problem, User *user)
{
    g_string_append_printf(user->problems, "%s\n", problem);
}

static void deliver(User *to, const char *text, gboolean from_contact)
{
    if (to->is_stalled)
        g_queue_push_tail(&to->held, g_strdup(text));
    else if (to->core && to->online)
        core_receive(to->core, to->bare, text, from_contact);
}

void user_resume_link(User *user)
{
    user->is_stalled = FALSE;
    for (char *text; (text = g_queue_pop_head(&user->held)); g_free(text))
        deliver(user, text, TRUE);
    while (stalled_letters.length > 0)
        g_queue_push_tail(&letters, g_queue_pop_head(&stalled_letters));
}

static void tell_presence(const User *about, User *to)
{
    if (about == to || about->is_stranger || to->is_stranger)
        return;
    g_autofree char *text = g_markup_printf_escaped(
        about->online ? "<presence from='%s'/>" : "<presence from='%s' type='unavailable'/>",
        about->address);
    deliver(to, text, TRUE);
}

static void tell_occupant(const User *about, User *to, gboolean is_leaving, const char *new_nick)
{
    if (!about->nick || !to->nick || about->is_forgotten || to->is_forgotten)
        return;
    g_autofree char *from = g_markup_escape_text(about->nick, -1);
    g_autofree char *renamed = g_markup_printf_escaped(" nick='%s'", new_nick ? new_nick : "");
    g_autofree char *id = g_strdup_printf("<occupant-id xmlns='urn:xmpp:occupant-id:0' id='%x'/>",
                                          g_str_hash(about->bare));
    g_autofree char *real = g_markup_printf_escaped(" jid='%s/x'", about->bare);
    g_autofree char *text = g_strdup_printf(
        "<presence from='" ROOM "/%s'%s><x xmlns='" NS_MUC_USER
        "'><item role='%s' affiliation='%s'%s%s/>%s%s</x>"
        "%s</presence>",
        from, is_leaving ? " type='unavailable'" : "",
        about->is_visitor ? "visitor" : "participant", about->is_member ? "member" : "none",
        new_nick ? renamed : "", about->shows_address ? real : "",
        new_nick ? "<status code='303'/>" : "", about == to ? "<status code='110'/>" : "",
        world.gives_occupant_ids ? id : "");
    deliver(to, text, FALSE);
}

static void tell_room(const User *about, gboolean is_leaving, const char *new_nick)
{
    for (guint i = 0; i < users->len; i++)
        tell_occupant(about, users->pdata[i], is_leaving, new_nick);
}

static void tell_of_other_occupants(User *to)
{
    for (guint i = 0; i < users->len; i++) {
        if (users->pdata[i] != to)
            tell_occupant(users->pdata[i], to, FALSE, NULL);
    }
}

static void bring_core_online(User *user)
{
    if (!user->core || !user->online)
        return;
    core_account_online(user->core, user->address, NULL);
    for (guint i = 0; i < users->len; i++) {
        if (((User *)users->pdata[i])->online)
            tell_presence(users->pdata[i], user);
    }
    tell_of_other_occupants(user);
    tell_occupant(user, user, FALSE, NULL);
}

void user_start_core(User *user)
{
    static const CoreHost host = {.send = on_send, .note = on_note, .chat = on_chat};
    user->host = host;
    user->host.passes_iq = world.passes_iq;
    user->core = core_new(&user->host, user);
    g_signal_connect(user->core, "present-match", G_CALLBACK(on_match), user);
    g_signal_connect(user->core, "present-lobby", G_CALLBACK(on_lobby), user);
    g_signal_connect(user->core, "problem", G_CALLBACK(on_problem), user);
    bring_core_online(user);
}

void user_stop_core(User *user)
{
    g_clear_object(&user->core);
    g_clear_object(&user->lobby);
    g_clear_object(&user->room_duels);
    g_ptr_array_set_size(user->matches, 0);
}

void user_connect(User *user)
{
    user->online = TRUE;
    bring_core_online(user);
    for (guint i = 0; i < users->len; i++)
        tell_presence(user, users->pdata[i]);
}

void user_disconnect(User *user)
{
    user->online = FALSE;
    user_leave(user);
    if (user->core)
        core_account_offline(user->core, user->bare);
    for (guint i = 0; i < users->len; i++)
        tell_presence(user, users->pdata[i]);
}

void user_join(User *user, const char *nick)
{
    user->is_member = !world.limits_rate;
    user->nick = g_strdup(nick);
    tell_of_other_occupants(user);
    tell_room(user, FALSE, NULL);
}

void user_leave(User *user)
{
    tell_room(user, TRUE, NULL);
    g_clear_pointer(&user->nick, g_free);
}

void user_rename(User *user, const char *nick)
{
    tell_room(user, TRUE, nick);
    g_free(user->nick);
    user->nick = g_strdup(nick);
    tell_room(user, FALSE, NULL);
}

User *world_user_without_parlour(const char *address)
{
    User *user = g_new0(User, 1);
    user->address = g_strdup(address);
    user->bare = jid_bare(address);
    user->is_stranger = g_str_has_prefix(address, "stranger");
    user->matches = g_ptr_array_new_with_free_func(g_object_unref);
    user->sent = g_ptr_array_new_with_free_func(g_free);
    user->notes = g_string_new(NULL);
    user->problems = g_string_new(NULL);
    user->chats = g_string_new(NULL);
    g_ptr_array_add(users, user);
    user_connect(user);
    return user;
}

User *world_user(const char *address)
{
    User *user = world_user_without_parlour(address);
    user_start_core(user);
    return user;
}

static void user_free(User *user)
{
    user_stop_core(user);
    g_ptr_array_unref(user->matches);
    g_ptr_array_unref(user->sent);
    g_string_free(user->notes, TRUE);
    g_string_free(user->problems, TRUE);
    g_string_free(user->chats, TRUE);
    g_free(user->address);
    g_free(user->bare);
    g_free(user->nick);
    g_free(user);
}

static void bounce(User *sender, const XmlNode *stanza, const char *condition)
{
    g_autofree char *text = g_markup_printf_escaped(
        "<%s type='error' from='%s' id='%s'><error type='%s'><%s xmlns='%s'/></error></%s>",
        stanza->name, xml_get(stanza, "to"), xml_get(stanza, "id"),
        g_str_equal(condition, "policy-violation") && !world.refusal ? "wait" : "cancel", condition,
        NS_STANZA_ERRORS, stanza->name);
    if (!sender->is_deaf)
        deliver(sender, text, FALSE);
}

/* Why the room does not take a stanza from this user at all, or NULL. */
static const char *room_failure(const User *sender)
{
    return world.room_is_down     ? "remote-server-not-found"
           : sender->is_forgotten ? "not-acceptable"
                                  : NULL;
}

/* A client that knows no ping says so, which is as good as an answer. */
static void answer_ping(User *sender, const XmlNode *iq)
{
    const char *failure = g_str_has_prefix(xml_get(iq, "to"), ROOM) ? room_failure(sender) : NULL;
    bounce(sender, iq, failure ? failure : "service-unavailable");
}

static void take_presence(User *sender, const XmlNode *presence)
{
    if (xml_get(presence, "type") || world.room_is_down)
        return;
    sender->is_forgotten = FALSE;
    tell_of_other_occupants(sender);
    tell_room(sender, FALSE, NULL);
}

static gboolean is_over_rate_limit(void)
{
    gint64 booked_until = MAX(world.room_booked_until, now) + 2 * DUEL_SECOND;
    if (!world.limits_rate)
        return FALSE;
    if (booked_until > now + 6 * DUEL_SECOND) {
        world.refused_messages++;
        return TRUE;
    }
    world.room_booked_until = booked_until;
    return FALSE;
}

static void route(User *sender, XmlNode *message)
{
    const char *to = xml_get(message, "to");
    gboolean in_room = g_str_has_prefix(to, ROOM);
    gboolean to_all = xml_is(message, "type", "groupchat");
    if (in_room && !sender->nick)
        return;
    if (in_room && room_failure(sender)) {
        bounce(sender, message, room_failure(sender));
        return;
    }
    if (in_room && (to_all ? sender->is_visitor : world.forbids_private)) {
        bounce(sender, message, world.refusal ? world.refusal : "forbidden");
        return;
    }
    if (to_all && is_over_rate_limit()) {
        bounce(sender, message, "policy-violation");
        return;
    }
    const XmlNode *body = xml_child(message, "body", NULL);
    if (body)
        g_ptr_array_add(world.room_lines, g_strdup(body->text->str));
    g_autofree char *from =
        in_room ? g_strconcat(ROOM "/", sender->nick, NULL) : g_strdup(sender->address);
    xml_set(message, "from", from);
    g_autofree char *text = xml_to_text(message);
    for (guint i = 0; i < users->len; i++) {
        User *user = users->pdata[i];
        gboolean is_addressed = in_room
                                    ? user->nick && !user->is_forgotten &&
                                          (to_all || g_strcmp0(user->nick, jid_resource(to)) == 0)
                                    : g_str_equal(to, user->address) || g_str_equal(to, user->bare);
        if (is_addressed && !user->is_deaf)
            deliver(user, text, !in_room && !sender->is_stranger && !user->is_stranger);
    }
}

static void letter_free(Letter *letter)
{
    g_free(letter->text);
    g_free(letter);
}

static void carry(User *sender, XmlNode *stanza)
{
    g_autofree char *to = jid_bare(xml_get(stanza, "to"));
    if (!sender->online || sender->is_mute)
        return;
    if (world.servers_are_parted && !g_str_equal(server_of(to), server_of(sender->bare))) {
        if (world.parting_bounces)
            bounce(sender, stanza, "remote-server-not-found");
    } else if (g_str_equal(stanza->name, "message")) {
        route(sender, stanza);
    } else {
        (g_str_equal(stanza->name, "iq") ? answer_ping : take_presence)(sender, stanza);
    }
}

void world_settle(void)
{
    for (guint round = 0;; round++) {
        g_assert_cmpuint(round, <, 100000);
        if (g_main_context_iteration(NULL, FALSE))
            continue;
        Letter *letter = g_queue_pop_head(&letters);
        if (!letter)
            return;
        g_autoptr(XmlNode) stanza = xml_parse(letter->text, -1, NULL);
        g_assert_nonnull(stanza);
        carry(letter->from, stanza);
        world.delivered++;
        letter_free(letter);
    }
}

void world_wait(gint64 milliseconds)
{
    gint64 step = world.limits_rate ? WORLD_LATENCY : TIME_STEP;
    world_settle();
    for (gint64 end = now + milliseconds; now < end; world_settle())
        now = MIN(end, now + MAX(step, milliseconds / 1000));
}

void world_sleep(gint64 milliseconds)
{
    world_settle();
    woke_at = now += milliseconds;
}

const char *user_last_sent(const User *user, const char *text)
{
    for (guint i = user->sent->len; i-- > 0;) {
        if (strstr(user->sent->pdata[i], text))
            return user->sent->pdata[i];
    }
    g_assert_not_reached();
}

guint user_count_sent(const User *user, const char *text)
{
    guint count = 0;
    for (guint i = 0; i < user->sent->len; i++)
        count += strstr(user->sent->pdata[i], text) != NULL;
    return count;
}

Match *user_match(const User *user)
{
    g_assert_cmpuint(user->matches->len, >, 0);
    return user->matches->pdata[user->matches->len - 1];
}

const MatchView *user_view(const User *user)
{
    return match_view(user_match(user));
}

void world_challenge(User *from, const User *to)
{
    core_challenge(from->core, from->bare, PEER_CONTACT, to->bare, NULL, FALSE, &world.terms);
}

static void accept_and_begin(User *a, User *b)
{
    world_settle();
    match_accept(user_match(b), TRUE);
    world_settle();
    assert_phase(a, MATCH_PLAYING);
    assert_phase(b, MATCH_PLAYING);
}

void world_start_duel(User *a, User *b)
{
    world_challenge(a, b);
    accept_and_begin(a, b);
}

void world_start_room_duel(User *a, User *b, gboolean watchable)
{
    g_autofree char *occupant = g_strconcat(ROOM "/", b->nick, NULL);
    core_challenge(a->core, a->bare, PEER_OCCUPANT, occupant, NULL, watchable, &world.terms);
    accept_and_begin(a, b);
}

guint first_closed_cell(const Field *field)
{
    /* A stride, so that the numbers spread over the field as they do in play. */
    guint cell = 0;
    while (field->cells[cell] != CELL_CLOSED)
        cell = (cell + 37) % field_cell_count(field);
    return cell;
}

void world_play(Match *one, Match *other, guint clicks)
{
    for (guint i = 0; i < clicks && match_view(one)->phase == MATCH_PLAYING; i++) {
        Match *mover = match_view(one)->can_move ? one : other;
        guint before = position_field(&match_view(mover)->position)->clicks;
        g_assert_true(match_view(mover)->can_move);
        match_move(mover, first_closed_cell(position_field(&match_view(mover)->position)));
        world_wait(TIME_STEP);
        g_assert_cmpuint(position_field(&match_view(one)->position)->clicks, ==, before + 1);
        assert_same_field(match_view(one), match_view(other));
    }
}

void user_click(User *user)
{
    match_move(user_match(user), first_closed_cell(position_field(&user_view(user)->position)));
}

void world_give_turn(User *to, User *other)
{
    while (!user_view(to)->can_move)
        world_play(user_match(to), user_match(other), 1);
}

/* Linked in place of the real one, so that a seed decides the deal too. */
int __wrap_getentropy(guint8 *bytes, size_t size);
int __wrap_getentropy(guint8 *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        bytes[i] = (guint8)g_random_int();
    return 0;
}

static void run_test(gconstpointer test)
{
    g_random_set_seed(from_environment("PARLOUR_SEED", 1));
    now = START_TIME;
    woke_at = 0;
    users = g_ptr_array_new_with_free_func((GDestroyNotify)user_free);
    world =
        (World){.terms = GAME_TERMS_CLASSIC, .room_lines = g_ptr_array_new_with_free_func(g_free)};
    ((void (*)(void))test)();
    g_clear_pointer(&users, g_ptr_array_unref);
    g_queue_clear_full(&letters, (GDestroyNotify)letter_free);
    world_settle();
    g_ptr_array_unref(world.room_lines);
    scratch_empty();
}

void world_add_test(const char *path, void (*test)(void))
{
    g_test_add_data_func(path, (gconstpointer)test, run_test);
}

int world_main(int argc, char **argv, void (*add_tests)(void))
{
    g_test_init(&argc, &argv, NULL);
    add_tests();
    return scratch_run_tests();
}
