/* Parlour as a Profanity plugin. It is one file because profapi.h defines variables. */
#include "plugin/bridge/parlour.h"

#include <glib/gi18n-lib.h>
#include <profapi.h>
#include <stdlib.h>
#include <string.h>

#include "base/jid.h"
#include "base/xml.h"
#include "plugin/hosts/profanity/ticker.h"

/* Profanity works out from this that it is parlour.so. The macros in profapi.h would pass
 * __FILE__, whose folder would leave our command behind at unloading. */
#define IDENTITY "parlour.c"
#define COMMAND "/parlour"
#define CHALLENGE_COMMAND COMMAND " challenge"
#define NS_ROSTER "jabber:iq:roster"
#define MAX_CONTACTS 10000
#define MAX_WORDS 32

static const ParlourApi *parlour;
static ParlourBridge *bridge;
static char *account; /* NULL while offline */
static gboolean is_live;

/* Profanity tells of a connection only when the roster has come, which can be after these. */
static GQueue early_presence = G_QUEUE_INIT;
static GHashTable *seen_contacts;
static guint completion_update;
/* Pending for as long as nobody has run GLib's main context. */
static guint context_probe;

void prof_on_disconnect(const char *account_name, const char *full_address)
{
    if (account)
        parlour->account_offline(bridge, account);
    g_clear_pointer(&account, g_free);
    g_queue_clear_full(&early_presence, g_free);
}

/* Profanity does not tell plugins of a lost connection: a refused stanza is the only sign. */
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

static void type_line(const char *command, const char *address, const char *text)
{
    g_autofree char *line = g_strjoin(" ", command, address, text, NULL);
    prof_send_line(g_strdelimit(line, "\r\n", ' '));
}

/* In a room's window /msg takes a nick, so it is typed in the console. */
static void message_contact(const char *contact, const char *text)
{
    type_line("/win", "console", NULL);
    type_line("/msg", contact, text);
}

static void send_chat(const char *from, ParlourPeerKind kind, const char *peer, const char *text,
                      void *data)
{
    /* As typed, so that it is encrypted and logged like the rest of the conversation. */
    if (kind == PARLOUR_PEER_CONTACT) {
        message_contact(peer, text);
        return;
    }
    g_autofree char *stanza =
        g_markup_printf_escaped("<message to='%s' type='%s'><body>%s</body></message>", peer,
                                kind == PARLOUR_PEER_ROOM ? "groupchat" : "chat", text);
    send_stanza(from, stanza, data);
}

static void show_conversation(const char *from, ParlourPeerKind kind, const char *peer, void *data)
{
    g_autofree char *window = jid_bare(peer);
    if (kind == PARLOUR_PEER_CONTACT)
        message_contact(window, NULL);
    else
        type_line("/win", window, NULL);
    ticker_hurry();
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

static void on_live_changed(bool live, void *data)
{
    is_live = live;
    ticker_set_running(live);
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

/* Only the current room can be asked who is in it, and we may have been loaded after joining. */
static void state_current_room(void)
{
    const char *room = prof_get_current_muc();
    const char *own_nick = prof_get_current_nick();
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
    if (contact && !g_str_equal(contact, account) && !prof_get_room_nick(contact) &&
        !xml_get(presence, "type") && g_hash_table_size(seen_contacts) < MAX_CONTACTS)
        g_hash_table_add(seen_contacts, g_steal_pointer(&contact));
}

int prof_on_presence_stanza_receive(const char *stanza)
{
    if (account) {
        remember_sender(stanza);
        parlour->receive(bridge, account, stanza);
        update_completion_soon();
    } else if (bridge && early_presence.length < MAX_CONTACTS) {
        g_queue_push_tail(&early_presence, g_strdup(stanza));
    }
    return TRUE;
}

/* Asking for the roster is the first sign that a new connection has replaced a lost one. */
char *prof_on_iq_stanza_send(const char *stanza)
{
    g_autoptr(XmlNode) iq = strstr(stanza, NS_ROSTER) ? xml_parse(stanza, -1, NULL) : NULL;
    if (xml_is(iq, "type", "get") && xml_child(iq, "query", NS_ROSTER))
        prof_on_disconnect(NULL, NULL);
    return NULL;
}

void prof_on_connect(const char *account_name, const char *full_address)
{
    if (!bridge)
        return;
    g_hash_table_remove_all(seen_contacts);
    g_free(account);
    account = jid_bare(full_address);
    parlour->account_online(bridge, full_address, NULL);
    while (early_presence.length > 0) {
        g_autofree char *stanza = g_queue_pop_head(&early_presence);
        prof_on_presence_stanza_receive(stanza);
    }
}

int prof_on_message_stanza_receive(const char *stanza)
{
    gboolean ours = account && parlour->receive(bridge, account, stanza);
    if (ours && is_live)
        ticker_hurry();
    return !ours;
}

static void on_command(char **arguments)
{
    /* Asking the roster after a lost connection aborts Profanity. Servers ignore this stanza. */
    if (account)
        send_or_go_offline("<iq type='result' id='parlour-connected'/>");
    state_current_room();
    const char *contact = prof_get_current_recipient();
    const char *room = prof_get_current_muc();
    ParlourPeerKind kind = contact ? PARLOUR_PEER_CONTACT : PARLOUR_PEER_ROOM;
    g_autofree char *line = g_strjoin(" ", arguments[0], arguments[1], NULL);
    const char *complaint =
        parlour->command(bridge, line, account ? account : "", kind, contact ? contact : room);
    if (complaint)
        show_problem(complaint, NULL);
}

static void register_command(void)
{
    char *synopsis[] = {CHALLENGE_COMMAND " [<who>]", COMMAND " accept|decline|cancel [<who>]",
                        COMMAND " watch|resume", COMMAND " mastermind|puzzle|practice|settings",
                        NULL};
    char *examples[] = {CHALLENGE_COMMAND " bob@example.org", COMMAND " accept", NULL};
    char *arguments[MAX_WORDS + 1][2] = {0};
    char *words[MAX_WORDS + 1] = {0};
    const ParlourMenuEntry *entry;
    for (size_t i = 0; i < MAX_WORDS && (entry = parlour->command_entry(bridge, i)); i++) {
        words[i] = arguments[i][0] = (char *)entry->action;
        arguments[i][1] = (char *)entry->label;
    }
    _prof_register_command(IDENTITY, COMMAND, 1, 2, synopsis,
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
    };
    parlour = parlour_get_api(PARLOUR_API_VERSION);
    if (!parlour) {
        prof_cons_show(_("The Parlour library is older than this plugin. Install Parlour again."));
        return;
    }
    bridge = parlour->bridge_new(&host, NULL);
    seen_contacts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    context_probe = g_idle_add(on_context_runs, NULL);
    register_command();
    _prof_disco_add_feature(IDENTITY, PARLOUR_FEATURE);
    if (full_address) {
        prof_on_connect(account_name, full_address);
        parlour->contact_present(bridge, account, NULL);
        state_current_room();
    }
}

void prof_on_unload(void)
{
    if (!bridge)
        return;
    g_clear_pointer(&bridge, parlour->bridge_free);
    ticker_stop();
    g_clear_handle_id(&context_probe, g_source_remove);
    g_clear_handle_id(&completion_update, g_source_remove);
    g_clear_pointer(&seen_contacts, g_hash_table_unref);
    g_clear_pointer(&account, g_free);
    g_queue_clear_full(&early_presence, g_free);
    is_live = FALSE;
}

void prof_on_shutdown(void)
{
    prof_on_unload();
}
