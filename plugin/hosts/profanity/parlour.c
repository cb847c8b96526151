/* Parlour as a Profanity plugin. It is one file because profapi.h defines variables. */
#include "plugin/bridge/parlour.h"

#include <glib/gi18n-lib.h>
#include <profapi.h>
#include <stdlib.h>
#include <string.h>

#include "base/chat-message.h"
#include "base/jid.h"
#include "base/xml.h"
#include "plugin/games/list.h"
#include "plugin/hosts/profanity/internals.h"
#include "plugin/hosts/profanity/new-line.h"
#include "plugin/hosts/profanity/outgoing.h"
#include "plugin/hosts/profanity/subscriptions.h"
#include "plugin/hosts/profanity/ticker.h"

/* Profanity works out from this that it is parlour.so. The macros in profapi.h would pass
 * __FILE__, whose folder would leave our command behind at unloading. */
#define IDENTITY "parlour.c"
#define COMMAND "/parlour"
#define CHALLENGE_COMMAND COMMAND " challenge"
/* Servers ignore this one. */
#define NO_STANZA "<iq type='result' id='" PARLOUR_ID_PREFIX "nothing'/>"
#define ROSTER_ID PARLOUR_ID_PREFIX "roster"
#define ROSTER_REQUEST "<iq type='get' id='" ROSTER_ID "'><query xmlns='" NS_ROSTER "'/></iq>"
#define MAX_CONTACTS 10000
#define MAX_WORDS 32

/* A presence, or else a line of conversation. */
typedef struct {
    char *stanza;
    ParlourPeerKind kind;
    char *peer;
    char *text;
} Arrival;

typedef struct {
    const char *text; /* NULL unless we are typing it just now */
    const char *id;   /* for its stanza, or NULL */
    gboolean hold;
    gboolean made_stanza;
    gboolean was_clear;
} Typing;

static const ParlourApi *parlour;
static ParlourBridge *bridge;
static char *account; /* NULL while offline */
static gboolean is_live;
static gboolean nicks_are_copies; /* from Profanity 0.15 on, which leaves them to us to free */

/* Profanity tells of a connection only when the roster has come, which can be after these. */
static GQueue early = G_QUEUE_INIT;
static char *last_message; /* Profanity reads a line from it before it reads another stanza */
static Typing typing;
static GHashTable *encrypted; /* the conversations in which our last line was not in clear */
static GHashTable *subscriptions;
static gboolean awaits_roster;
static guint live_timer;
static GHashTable *seen_contacts;
static guint completion_update;
/* Pending for as long as nobody has run GLib's main context. */
static guint context_probe;

static void arrival_free(void *data)
{
    Arrival *arrival = data;
    g_free(arrival->stanza);
    g_free(arrival->peer);
    g_free(arrival->text);
    g_free(arrival);
}

void prof_on_disconnect(const char *account_name, const char *full_address)
{
    if (account)
        parlour->account_offline(bridge, account);
    g_clear_pointer(&account, g_free);
    g_queue_clear_full(&early, arrival_free);
}

/* Profanity does not tell plugins of a lost connection. */
static void check_connection(void)
{
    if (account && connection_get_status() != PROFANITY_CONNECTED)
        prof_on_disconnect(NULL, NULL);
}

static void send_or_go_offline(const char *stanza)
{
    if (!prof_send_stanza((char *)stanza))
        prof_on_disconnect(NULL, NULL);
}

static void send_stanza(const char *from, const char *stanza, void *data)
{
    send_or_go_offline(stanza);
    ticker_hurry();
}

/* Every line is in sight: in the console, unless its own window is the current one. */
static void show_note(const char *from, ParlourPeerKind kind, const char *peer, const char *text,
                      void *data)
{
    g_autofree char *window = jid_bare(peer);
    gboolean is_chat = kind == PARLOUR_PEER_CONTACT;
    const char *current = is_chat ? prof_get_current_recipient() : prof_get_current_muc();
    if (is_chat)
        prof_chat_show(window, text);
    else
        prof_room_show(window, text);
    if (g_strcmp0(current, window) != 0) {
        prof_cons_show(text);
        prof_cons_alert();
    }
}

static void show_problem(const char *text, void *data)
{
    const char *contact = prof_get_current_recipient();
    const char *room = prof_get_current_muc();
    if (contact) {
        prof_chat_show(contact, text);
    } else if (room) {
        prof_room_show(room, text);
    } else {
        prof_cons_show(text);
        prof_cons_alert();
    }
}

/* In the console, because in a room's window /msg takes a nick. */
static void type_command(const char *command, const char *argument)
{
    g_autofree char *line = g_strjoin(" ", command, argument, NULL);
    cmd_process_input(wins_get_console(), line);
}

static const char *current_conversation(void)
{
    const char *contact = prof_get_current_recipient();
    return contact ? contact : prof_get_current_muc();
}

static void show_conversation(const char *from, ParlourPeerKind kind, const char *peer, void *data)
{
    g_autofree char *address = jid_bare(peer);
    type_command(kind == PARLOUR_PEER_CONTACT ? "/msg" : "/win", address);
    ticker_hurry();
}

/* Going to a window marks it as read, so that is done only to open one. */
static ProfWin *open_window(ParlourPeerKind kind, const char *peer)
{
    g_autofree char *address = jid_bare(peer);
    if (kind != PARLOUR_PEER_CONTACT)
        return wins_get_muc(address);
    if (!wins_get_chat(address)) {
        g_autofree char *back = g_strdup_printf("%d", wins_get_current_num());
        type_command("/msg", address);
        type_command("/win", back);
    }
    return wins_get_chat(address);
}

/* Types the text in that window, so that it is encrypted like the rest. Gives whether Profanity
 * made a stanza in clear of it. */
static gboolean type_text(ParlourPeerKind kind, const char *peer, Typing what)
{
    const char *text = what.text;
    ProfWin *window = open_window(kind, peer);
    /* The space keeps it from being a command. */
    gboolean is_command = text[0] == '/' && !g_str_has_prefix(text, "/me ");
    g_autofree char *line = g_strconcat(is_command ? " " : "", text, NULL);
    typing = (Typing){.text = line, .id = what.id, .hold = what.hold};
    if (window)
        cmd_process_input(window, line);
    typing.text = NULL;
    ticker_hurry();
    if (typing.was_clear)
        g_hash_table_remove(encrypted, peer);
    else
        g_hash_table_add(encrypted, g_strdup(peer));
    return typing.was_clear;
}

char *prof_on_message_stanza_send(const char *stanza)
{
    if (!typing.text || !strstr(stanza, "<body"))
        return NULL;
    g_autoptr(XmlNode) message = xml_parse_large(stanza);
    const XmlNode *body = xml_child(message, "body", NULL);
    typing.was_clear = body && g_str_has_prefix(body->text->str, typing.text);
    typing.made_stanza = TRUE;
    if (typing.hold)
        return strdup(NO_STANZA);
    return message && typing.id ? outgoing_with_id(message, typing.id) : NULL;
}

/* `id` may be NULL. */
static void say(const char *from, ParlourPeerKind kind, const char *peer, const char *text,
                const char *id, void *data)
{
    g_autofree char *whisper =
        kind == PARLOUR_PEER_OCCUPANT ? outgoing_whisper(peer, text, id) : NULL;
    if (whisper)
        send_stanza(from, whisper, data);
    else
        type_text(kind, peer, (Typing){.text = text, .id = id});
    if (id)
        parlour->said(bridge, from, id, whisper ? account != NULL : typing.made_stanza);
}

static void send_chat(const char *from, ParlourPeerKind kind, const char *peer, const char *text,
                      void *data)
{
    say(from, kind, peer, text, NULL, data);
}

/* Profanity does not say whether a conversation is encrypted, and that can change unseen. So a
 * line is typed there, and held back on its way out. */
static ParlourPrivacy find_privacy(const char *from, ParlourPeerKind kind, const char *peer,
                                   void *data)
{
    check_connection();
    if (!account)
        return PARLOUR_TEXT_ONLY;
    if (kind == PARLOUR_PEER_OCCUPANT)
        return PARLOUR_IN_CLEAR;
    /* Translators: stands in the player's own window for a picture that their opponent gets. */
    const char *line = kind == PARLOUR_PEER_CONTACT ? _("(the board)") : "…";
    gboolean is_clear = !g_hash_table_contains(encrypted, peer) &&
                        type_text(kind, peer, (Typing){line, .hold = TRUE});
    return is_clear ? PARLOUR_IN_CLEAR : PARLOUR_TEXT_ONLY;
}

static bool sees_presence(const char *from, const char *address, void *data)
{
    return g_hash_table_contains(subscriptions, address);
}

/* A contact without a name is listed under their address. */
static const char *contact_name(const char *from, const char *address, void *data)
{
    static char name[256];
    g_autofree char *shown = prof_get_name_from_roster(address);
    g_strlcpy(name, shown, sizeof name);
    return g_str_equal(shown, address) ? NULL : name;
}

static const char *contact_address(const char *from, const char *name, void *data)
{
    return prof_get_barejid_from_roster(name);
}

static bool is_contact(const char *from, const char *address, void *data)
{
    return contact_name(from, address, data) || prof_get_barejid_from_roster(address);
}

static void run_context(void)
{
    while (g_main_context_iteration(NULL, FALSE))
        continue;
}

static gboolean on_context_runs(void *data)
{
    context_probe = 0;
    return G_SOURCE_REMOVE;
}

static gboolean on_live_second(void *data)
{
    check_connection();
    /* Profanity ends "typing" only when its wait for a key runs out, which ticking prevents. */
    chat_state_idle();
    return G_SOURCE_CONTINUE;
}

static void on_live_changed(bool live, void *data)
{
    is_live = live;
    ticker_set_running(live);
    g_clear_handle_id(&live_timer, g_source_remove);
    if (live)
        live_timer = g_timeout_add_seconds(1, on_live_second, NULL);
    /* Profanity runs the context only when it has a display. Its own timers are checked in
     * passing, so this one wakes nothing. */
    if (context_probe) {
        g_clear_handle_id(&context_probe, g_source_remove);
        _prof_register_timed(IDENTITY, run_context, 1);
    }
}

static void free_occupants(char **nicks)
{
    for (char **nick = nicks; nick && *nick; nick++)
        free(*nick);
    free(nicks);
}

static gboolean update_completion(void *data)
{
    completion_update = 0;
    g_autofree char **contacts = (char **)g_hash_table_get_keys_as_array(seen_contacts, NULL);
    char **occupants = prof_get_current_occupants();
    _prof_completer_clear(IDENTITY, CHALLENGE_COMMAND);
    _prof_completer_add(IDENTITY, CHALLENGE_COMMAND, occupants ? occupants : contacts);
    free_occupants(occupants);
    return G_SOURCE_REMOVE;
}

/* Later, because Profanity calls us before it has taken note of a presence itself. */
static void update_completion_soon(void)
{
    if (bridge && !completion_update)
        completion_update = g_idle_add(update_completion, NULL);
}

/* Makes a nick that Profanity gave into a new string. */
static char *take_nick(char *nick)
{
    return nicks_are_copies ? nick : g_strdup(nick);
}

/* Only the current room can be asked who is in it, and we may have been loaded after joining. */
static void state_current_room(void)
{
    const char *room = prof_get_current_muc();
    g_autofree char *own_nick = take_nick(prof_get_current_nick());
    char **nicks = prof_get_current_occupants();
    if (account && nicks && own_nick && g_strv_contains((const char *const *)nicks, own_nick)) {
        parlour->occupant_present(bridge, account, room, own_nick, true, true);
        for (char **nick = nicks; *nick; nick++)
            parlour->occupant_present(bridge, account, room, *nick, false, true);
    }
    free_occupants(nicks);
}

void prof_on_room_win_focus(const char *room)
{
    state_current_room();
    update_completion_soon();
}

void prof_on_chat_win_focus(const char *contact)
{
    if (bridge)
        g_hash_table_add(seen_contacts, g_strdup(contact));
    update_completion_soon();
}

static void remember_sender(const char *stanza)
{
    g_autoptr(XmlNode) presence = xml_parse(stanza, -1, NULL);
    const char *from = xml_get(presence, "from");
    g_autofree char *contact = from ? jid_bare(from) : NULL;
    g_autofree char *nick_there = contact ? take_nick(prof_get_room_nick(contact)) : NULL;
    if (contact && !g_str_equal(contact, account) && !nick_there && !xml_get(presence, "type") &&
        g_hash_table_size(seen_contacts) < MAX_CONTACTS)
        g_hash_table_add(seen_contacts, g_steal_pointer(&contact));
}

static void pass_on(const Arrival *arrival)
{
    if (arrival->text) {
        parlour->hear(bridge, account, arrival->kind, arrival->peer, arrival->text,
                      arrival->stanza);
        return;
    }
    remember_sender(arrival->stanza);
    parlour->receive(bridge, account, arrival->stanza);
    update_completion_soon();
}

static void take(const char *stanza, ParlourPeerKind kind, const char *peer, const char *text)
{
    Arrival *arrival = g_new(Arrival, 1);
    *arrival = (Arrival){g_strdup(stanza), kind, g_strdup(peer), g_strdup(text)};
    if (account)
        pass_on(arrival);
    if (!account && bridge && early.length < MAX_CONTACTS)
        g_queue_push_tail(&early, arrival);
    else
        arrival_free(arrival);
}

int prof_on_presence_stanza_receive(const char *stanza)
{
    take(stanza, PARLOUR_PEER_NONE, NULL, NULL);
    return TRUE;
}

static void take_if_new(DisplayHook hook, const char *contact, const char *shown)
{
    g_autofree char *text = new_line_take(hook, contact, shown);
    if (text)
        take(last_message, PARLOUR_PEER_CONTACT, contact, text);
}

char *prof_pre_chat_message_display(const char *contact, const char *resource, const char *text)
{
    take_if_new(BEFORE_DISPLAY, contact, text);
    return NULL;
}

void prof_post_chat_message_display(const char *contact, const char *resource, const char *text)
{
    take_if_new(AFTER_DISPLAY, contact, text);
}

void prof_post_priv_message_display(const char *room, const char *nick, const char *text)
{
    g_autofree char *occupant = g_strjoin("/", room, nick, NULL);
    take(last_message, PARLOUR_PEER_OCCUPANT, occupant, text);
}

void prof_post_room_message_display(const char *room, const char *nick, const char *text)
{
    g_autofree char *speaker = g_strjoin("/", room, nick, NULL);
    take(last_message, PARLOUR_PEER_ROOM, speaker, text);
}

void prof_post_chat_message_send(const char *contact, const char *text)
{
    if (account && !typing.text)
        parlour->typed(bridge, account, PARLOUR_PEER_CONTACT, contact, text);
}

void prof_post_priv_message_send(const char *room, const char *nick, const char *text)
{
    g_autofree char *occupant = g_strjoin("/", room, nick, NULL);
    if (account)
        parlour->typed(bridge, account, PARLOUR_PEER_OCCUPANT, occupant, text);
}

int prof_on_iq_stanza_receive(const char *stanza)
{
    new_line_forget();
    if (bridge)
        subscriptions_update(subscriptions, stanza);
    /* We were loaded while online, and know only now whose presence may be asked for. */
    if (account && awaits_roster && strstr(stanza, ROSTER_ID)) {
        awaits_roster = FALSE;
        parlour->contact_present(bridge, account, NULL);
    }
    return !(account && parlour->receive(bridge, account, stanza));
}

/* Asking for the roster is the first sign that a new connection has replaced a lost one. */
char *prof_on_iq_stanza_send(const char *stanza)
{
    g_autoptr(XmlNode) iq = strstr(stanza, NS_ROSTER) ? xml_parse(stanza, -1, NULL) : NULL;
    if (xml_is(iq, "type", "get") && xml_child(iq, "query", NS_ROSTER) && bridge) {
        prof_on_disconnect(NULL, NULL);
        g_hash_table_remove_all(subscriptions);
    }
    return NULL;
}

void prof_on_connect(const char *account_name, const char *full_address)
{
    /* When a stream cannot be resumed, 0.15 logs in twice, but presence comes only once. */
    if (!bridge || account)
        return;
    g_hash_table_remove_all(seen_contacts);
    account = jid_bare(full_address);
    parlour->account_online(bridge, full_address, NULL);
    for (Arrival *arrival; (arrival = g_queue_pop_head(&early)); arrival_free(arrival))
        pass_on(arrival);
    if (is_live)
        ticker_set_running(TRUE);
}

int prof_on_message_stanza_receive(const char *stanza)
{
    g_free(last_message);
    last_message = g_strdup(stanza);
    gboolean ours = account && parlour->receive(bridge, account, stanza);
    if (bridge)
        new_line_expect(stanza);
    /* The rest of the archive's page is waiting. Other people's games in a room need no haste. */
    if (ours && strstr(stanza, NS_ARCHIVE))
        ticker_hurry();
    return !ours;
}

static void on_command(char **arguments)
{
    /* Asking the roster after a lost connection aborts Profanity. */
    check_connection();
    state_current_room();
    ParlourPeerKind kind = prof_get_current_recipient() ? PARLOUR_PEER_CONTACT : PARLOUR_PEER_ROOM;
    g_autofree char *line = g_strjoinv(" ", arguments);
    const char *complaint =
        parlour->command(bridge, line, account ? account : "", kind, current_conversation());
    if (complaint)
        show_problem(complaint, NULL);
}

static void register_command(void)
{
    static const ListedGame games[] = {FOR_EACH_GAME(LISTED_GAME)};
    g_autoptr(GString) solo = g_string_new(COMMAND " ");
    for (int duels = FALSE; duels <= TRUE; duels++) {
        for (gsize i = 0; i < G_N_ELEMENTS(games); i++) {
            if (games[i].solo.command && games[i].is_duel == duels)
                g_string_append_printf(solo, "%s|", games[i].solo.command);
        }
    }
    g_string_append(solo, "settings");
    char *synopsis[] = {
        CHALLENGE_COMMAND " [<who>] [--field classic|quick] [--clock 10|30|60] [--best-of 3|5]",
        COMMAND " accept|decline|cancel [<who>]", COMMAND " watch|resume|history", solo->str, NULL};
    char *examples[] = {CHALLENGE_COMMAND " bob@example.org",
                        CHALLENGE_COMMAND " --field quick --clock 30", COMMAND " accept", NULL};
    char *arguments[MAX_WORDS + 1][2] = {0};
    char *words[MAX_WORDS + 1] = {0};
    const ParlourMenuEntry *entry;
    for (size_t i = 0; i < MAX_WORDS && (entry = parlour->command_entry(bridge, i)); i++) {
        words[i] = arguments[i][0] = (char *)entry->action;
        arguments[i][1] = (char *)entry->label;
    }
    _prof_register_command(IDENTITY, COMMAND, 1, MAX_WORDS, synopsis,
                           _("Games to play with XMPP contacts, in rooms, or alone."), arguments,
                           examples, on_command);
    _prof_completer_add(IDENTITY, COMMAND, words);
}

void prof_init(const char *version, const char *status, const char *account_name,
               const char *full_address)
{
    static const ParlourHost host = {
        .size = sizeof(ParlourHost),
        .send = send_stanza,
        .note = show_note,
        .chat = send_chat,
        .show_conversation = show_conversation,
        .problem = show_problem,
        .is_contact = is_contact,
        .contact_name = contact_name,
        .live_changed = on_live_changed,
        .contact_address = contact_address,
        .sees_presence = sees_presence,
        .passes_iq = true,
        .say = send_chat,
        .privacy = find_privacy,
        .connects_directly = outgoing_connects_directly,
        .abilities = PARLOUR_PASSES_COPIES | PARLOUR_DECRYPTS_CARBONS,
        .say_with_id = say,
    };
    parlour = parlour_get_api(PARLOUR_API_VERSION);
    if (!parlour) {
        prof_cons_show(_("The Parlour library is older than this plugin. Install Parlour again."));
        return;
    }
    bridge = parlour->bridge_new(&host, NULL);
    nicks_are_copies = strverscmp(version, "0.15") >= 0;
    seen_contacts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    encrypted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    subscriptions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    context_probe = g_idle_add(on_context_runs, NULL);
    register_command();
    if (parlour->claim_first_hint(bridge))
        prof_cons_show(_("To challenge a contact to a game, type /parlour new."));
    _prof_disco_add_feature(IDENTITY, PARLOUR_FEATURE);
    if (full_address) {
        prof_on_connect(account_name, full_address);
        awaits_roster = TRUE;
        send_or_go_offline(ROSTER_REQUEST);
        state_current_room();
    }
}

void prof_on_unload(void)
{
    if (!bridge)
        return;
    g_clear_pointer(&bridge, parlour->bridge_free);
    ticker_stop();
    new_line_forget();
    g_clear_handle_id(&context_probe, g_source_remove);
    g_clear_handle_id(&completion_update, g_source_remove);
    g_clear_handle_id(&live_timer, g_source_remove);
    g_clear_pointer(&last_message, g_free);
    g_clear_pointer(&encrypted, g_hash_table_unref);
    g_clear_pointer(&subscriptions, g_hash_table_unref);
    g_clear_pointer(&seen_contacts, g_hash_table_unref);
    g_clear_pointer(&account, g_free);
    g_queue_clear_full(&early, arrival_free);
    is_live = FALSE;
}

void prof_on_shutdown(void)
{
    prof_on_unload();
}
