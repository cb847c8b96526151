#include "plugin/bridge/parlour.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "base/jid.h"
#include "base/language.h"
#include "config.h"
#include "plugin/bridge/chat-relay.h"
#include "plugin/bridge/child.h"
#include "plugin/bridge/command.h"
#include "plugin/bridge/copies.h"
#include "plugin/bridge/due-timer.h"
#include "plugin/bridge/first-hint.h"
#include "plugin/bridge/host-account.h"
#include "plugin/bridge/host-people.h"
#include "plugin/bridge/triage.h"
#include "plugin/core/seats/chat/guest-list.h"

#define FIRST_RESTART_MS 250
#define MAX_RESTARTS 6
/* A process that ran for this long was not crashing in a loop. */
#define HEALTHY_TIME G_TIME_SPAN_MINUTE

struct ParlourBridge {
    ParlourHost host;
    void *data;
    char *complaint;      /* the last answer to command() */
    GHashTable *accounts; /* by bare address */
    GHashTable *copies;   /* likewise */

    ChatRelay *relay;
    Child *child;
    gint64 started_at;
    guint crashes;
    guint restart_timer;
    DueTimer due_timer;
    gboolean live;
    /* Strangers can have the process started, so its failure is told once, and then only to a
     * player who asks for something. */
    gboolean told_unusable;
};

static void tell_problem(ParlourBridge *bridge, const char *text)
{
    if (bridge->host.problem)
        bridge->host.problem(text, bridge->data);
}

static void set_live(ParlourBridge *bridge, gboolean live)
{
    if (bridge->live == live)
        return;
    bridge->live = live;
    if (bridge->host.live_changed)
        bridge->host.live_changed(live, bridge->data);
}

static HostAccount *find_account(const ParlourBridge *bridge, const char *address)
{
    g_autofree char *bare = address ? jid_bare(address) : NULL;
    return bare ? g_hash_table_lookup(bridge->accounts, bare) : NULL;
}

static Copies *copies_of(const ParlourBridge *bridge, const HostAccount *account)
{
    return g_hash_table_lookup(bridge->copies, account->address);
}

static void forward(ParlourBridge *bridge, const HostAccount *account, const char *stanza,
                    gboolean from_contact)
{
    child_send(bridge->child, &(Frame){.type = FRAME_RECEIVE,
                                       .account = account->address,
                                       .text = stanza,
                                       .number = from_contact});
}

static void introduce_account(void *key, void *value, void *data)
{
    const HostAccount *account = value;
    ParlourBridge *bridge = data;
    guint32 abilities =
        (bridge->host.say ? FRAME_CAN_SAY : 0) | (bridge->host.passes_iq ? FRAME_PASSES_IQ : 0);
    child_send(bridge->child, &(Frame){.type = FRAME_ONLINE,
                                       .number = abilities,
                                       .account = account->full_address,
                                       .label = account->nickname});
    g_autoptr(GPtrArray) stanzas = presence_replay(account->presence);
    for (guint i = 0; i < stanzas->len; i++)
        child_brief(bridge->child, &(Frame){.type = FRAME_RECEIVE,
                                            .account = account->address,
                                            .text = stanzas->pdata[i]});
}

static void resume(ParlourBridge *bridge, const HostAccount *account, const char *peer)
{
    child_send(bridge->child,
               &(Frame){.type = FRAME_RESUME, .account = account->address, .peer = peer});
}

static void carry_on(void *key, void *value, void *data)
{
    HostAccount *account = value;
    ParlourBridge *bridge = data;
    chat_relay_repeat_unanswered(bridge->relay, account->address);
    g_autoptr(GPtrArray) peers = presence_list_peers(account->presence);
    for (guint i = 0; i < peers->len; i++) {
        if (host_account_has_open_duel(account, peers->pdata[i]))
            resume(bridge, account, peers->pdata[i]);
    }
}

static void wake(ParlourBridge *bridge)
{
    if (child_is_running(bridge->child))
        return;
    child_start(bridge->child);
    due_timer_stop(&bridge->due_timer);
    bridge->started_at = g_get_monotonic_time();
    g_hash_table_foreach(bridge->accounts, introduce_account, bridge);
    if (bridge->restart_timer)
        g_hash_table_foreach(bridge->accounts, carry_on, bridge);
    g_clear_handle_id(&bridge->restart_timer, g_source_remove);
}

/* A slow host must be quick for the answer to what was just sent, too. The process then says
 * whether it has to stay so. */
static void expect_answer(ParlourBridge *bridge)
{
    if (bridge->live)
        return;
    child_send(bridge->child, &(Frame){.type = FRAME_LIVE});
    set_live(bridge, TRUE);
}

static void on_game_due(void *bridge)
{
    wake(bridge);
    expect_answer(bridge);
}

static gboolean on_restart_due(void *bridge)
{
    on_game_due(bridge);
    return G_SOURCE_REMOVE;
}

static void include_account(void *address, void *account, void *timer)
{
    due_timer_include(timer, address);
}

/* A process that runs keeps the time itself. */
static void set_due_timer(ParlourBridge *bridge)
{
    due_timer_stop(&bridge->due_timer);
    if (!child_is_running(bridge->child))
        g_hash_table_foreach(bridge->accounts, include_account, &bridge->due_timer);
}

static gboolean has_open_duel(void *key, void *account, void *data)
{
    return host_account_has_open_duel(account, NULL);
}

static void recover(ParlourBridge *bridge)
{
    if (g_get_monotonic_time() - bridge->started_at > HEALTHY_TIME)
        bridge->crashes = 0;
    if (!g_hash_table_find(bridge->accounts, has_open_duel, NULL) &&
        !chat_relay_has_unanswered(bridge->relay))
        return;
    if (bridge->crashes < MAX_RESTARTS)
        bridge->restart_timer =
            g_timeout_add(FIRST_RESTART_MS << bridge->crashes, on_restart_due, bridge);
    if (bridge->crashes++ == MAX_RESTARTS)
        tell_problem(bridge, _("Parlour keeps stopping unexpectedly. Your duels are kept: ask for "
                               "your unfinished duels to try again."));
}

static void forget_duels(void *key, void *account, void *data)
{
    host_account_duels_changed(account);
}

static void on_child_ended(ChildEnd how, const char *why, void *data)
{
    ParlourBridge *bridge = data;
    gboolean news = how == CHILD_UNUSABLE && !bridge->told_unusable;
    bridge->told_unusable = how == CHILD_UNUSABLE;
    g_hash_table_foreach(bridge->accounts, forget_duels, NULL);
    chat_relay_stop_listening(bridge->relay);
    if (how == CHILD_RETIRED) {
        bridge->crashes = 0;
        chat_relay_forget_unanswered(bridge->relay);
        set_due_timer(bridge);
    }
    if (how == CHILD_CRASHED)
        recover(bridge);
    set_live(bridge, FALSE);
    if (news)
        tell_problem(bridge, why);
}

static void on_child_frame(const Frame *frame, void *data)
{
    ParlourBridge *bridge = data;
    HostAccount *account = find_account(bridge, frame->account);
    if (frame->type == FRAME_PROBLEM) {
        tell_problem(bridge, frame->text);
    } else if (frame->type == FRAME_LIVE) {
        set_live(bridge, frame->number != 0);
    } else if (frame->type == FRAME_LISTEN || frame->type == FRAME_UNLISTEN) {
        chat_relay_take_frame(bridge->relay, frame);
    } else if (frame->type == FRAME_CONTACTS) {
        host_people_send_contacts(bridge->child, bridge->accounts);
    } else if (frame->type == FRAME_AVATAR && account) {
        host_people_send_avatar(bridge->child, account, frame->peer);
    } else if (account) {
        /* No duel begins or ends without a stanza or a note. */
        host_account_duels_changed(account);
        if (frame->type == FRAME_SAY && frame->number == PARLOUR_PEER_CONTACT)
            copies_follow(copies_of(bridge, account));
        if (frame->type != FRAME_SEND)
            chat_relay_take_frame(bridge->relay, frame);
        else if (host_account_may_send(account, frame->text))
            bridge->host.send(frame->account, frame->text, bridge->data);
    }
}

static ParlourBridge *bridge_new(const ParlourHost *host, void *data)
{
    static const ChildHandlers handlers = {.frame = on_child_frame, .ended = on_child_ended};
    if (host->size < offsetof(ParlourHost, note) || !host->send)
        return NULL;
    ParlourBridge *bridge = g_new0(ParlourBridge, 1);
    memcpy(&bridge->host, host, MIN(host->size, sizeof bridge->host));
    bridge->data = data;
    bridge->accounts =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)host_account_free);
    bridge->copies =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)copies_free);
    bridge->due_timer = (DueTimer){.wake = on_game_due, .data = bridge};
    bridge->child = child_new(&handlers, bridge);
    bridge->relay = chat_relay_new(&bridge->host, data, bridge->child);
    return bridge;
}

static void bridge_free(ParlourBridge *bridge)
{
    if (!bridge)
        return;
    g_clear_handle_id(&bridge->restart_timer, g_source_remove);
    due_timer_stop(&bridge->due_timer);
    g_hash_table_unref(bridge->copies);
    chat_relay_free(bridge->relay);
    child_free(bridge->child);
    g_hash_table_unref(bridge->accounts);
    g_free(bridge->complaint);
    g_free(bridge);
}

static void account_offline(ParlourBridge *bridge, const char *address)
{
    const HostAccount *account = find_account(bridge, address);
    if (!account)
        return;
    child_send(bridge->child, &(Frame){.type = FRAME_OFFLINE, .account = account->address});
    g_hash_table_remove(bridge->copies, account->address);
    g_hash_table_remove(bridge->accounts, account->address);
    set_due_timer(bridge);
}

static void account_online(ParlourBridge *bridge, const char *full_address, const char *nickname)
{
    /* Not every host tells of a lost connection. */
    account_offline(bridge, full_address);
    HostAccount *account = host_account_new(&bridge->host, bridge->data, full_address, nickname);
    g_hash_table_insert(bridge->accounts, account->address, account);
    g_hash_table_insert(bridge->copies, account->address, copies_new(account, bridge->relay));
    introduce_account(NULL, account, bridge);
    set_due_timer(bridge);
}

static void greet_arrival(ParlourBridge *bridge, HostAccount *account, const char *address,
                          PresenceChange change, gboolean is_occupant)
{
    /* A kept challenge has to ring on the desk of someone whose phone was online already. */
    gboolean is_further_device = change == PRESENCE_CHANGED && !is_occupant;
    gboolean came = change == PRESENCE_CONTACT_CAME || change == PRESENCE_OCCUPANT_CAME ||
                    change == PRESENCE_JOINED;
    if (!(came || is_further_device) || !host_account_has_open_duel(account, address) ||
        host_account_ignores(account, address))
        return;
    wake(bridge);
    g_autofree char *peer = is_further_device ? jid_normalise(address) : jid_bare(address);
    /* A newcomer to the room is rarely the opponent, so no window opens for one. */
    if (change != PRESENCE_OCCUPANT_CAME)
        resume(bridge, account, peer);
    expect_answer(bridge);
}

static gboolean renames_guest(const HostAccount *account, const XmlNode *presence)
{
    const XmlNode *item = xml_child(xml_child(presence, "x", NS_MUC_USER), "item", NULL);
    if (!xml_is(presence, "type", "unavailable") || !xml_get(item, "nick"))
        return FALSE;
    g_autofree char *occupant = jid_normalise(xml_get(presence, "from"));
    return triage_is_playing(account->address, occupant);
}

static void take_presence(ParlourBridge *bridge, HostAccount *account, const XmlNode *compact)
{
    /* First, so that the process knows them by their old nick. */
    if (renames_guest(account, compact))
        wake(bridge);
    PresenceNews news = presence_update(account->presence, compact);
    if (child_is_running(bridge->child)) {
        g_autofree char *text = xml_to_text(compact);
        forward(bridge, account, text, FALSE);
    }
    greet_arrival(bridge, account, xml_get(compact, "from"), news.change,
                  xml_child(compact, "x", NS_MUC_USER) != NULL);
}

static bool receive_message(ParlourBridge *bridge, HostAccount *account, const char *text)
{
    g_autoptr(XmlNode) message = xml_parse(text, -1, NULL);
    Triage verdict = message ? triage_message(message, account->address, account->presence)
                             : triage_unreadable(text);
    const char *from = xml_get(message, "from");
    if (verdict != TRIAGE_FOREIGN && host_account_ignores(account, from))
        verdict = triage_from_ignored(message, verdict);
    g_autofree char *too_many =
        verdict == TRIAGE_WAKE ? host_account_check_limit(account, from) : NULL;
    if (too_many && !account->told_limit)
        tell_problem(bridge, too_many);
    if (too_many) {
        account->told_limit = TRUE;
        return true;
    }
    if (verdict == TRIAGE_WAKE)
        wake(bridge);
    if ((verdict == TRIAGE_WAKE || verdict == TRIAGE_FORWARD) && child_is_running(bridge->child))
        forward(bridge, account, text, host_account_is_contact(account, from));
    if (verdict == TRIAGE_WAKE)
        expect_answer(bridge);
    return verdict != TRIAGE_FOREIGN;
}

/* Takes `line` over. */
static void take_line(ParlourBridge *bridge, const HostAccount *account, RelayedLine *line)
{
    gboolean wakes = triage_line_wakes(line, account->address);
    gboolean is_guest = wakes || ((line->flags & (FRAME_OWN | FRAME_COPY)) == FRAME_OWN &&
                                  triage_is_playing(account->address, line->peer));
    if (wakes)
        wake(bridge);
    chat_relay_add(bridge->relay, account->address, line, is_guest);
    if (wakes)
        expect_answer(bridge);
}

static bool receive_other(ParlourBridge *bridge, HostAccount *account, const char *stanza)
{
    gboolean is_ours = FALSE;
    RelayedLine *line = copies_take(copies_of(bridge, account), stanza, &is_ours);
    if (line)
        take_line(bridge, account, line);
    return is_ours || (triage_may_be_ours(stanza) && receive_message(bridge, account, stanza));
}

static bool receive(ParlourBridge *bridge, const char *address, const char *stanza)
{
    HostAccount *account = find_account(bridge, address);
    if (!account)
        return false;
    if (!g_str_has_prefix(stanza + strspn(stanza, " \t\r\n"), "<presence"))
        return receive_other(bridge, account, stanza);
    g_autoptr(XmlNode) whole = xml_parse(stanza, -1, NULL);
    g_autoptr(XmlNode) compact = presence_compact(whole);
    if (compact)
        take_presence(bridge, account, compact);
    return false;
}

static void contact_present(ParlourBridge *bridge, const char *address, const char *contact)
{
    HostAccount *account = find_account(bridge, address);
    if (account && !contact)
        account->missed_presence = TRUE;
    if (account && contact) {
        greet_arrival(bridge, account, contact, presence_assume_online(account->presence, contact),
                      FALSE);
    } else if (account && host_account_has_open_duel(account, NULL)) {
        /* The process asks after the opponents, and their presence does the rest. */
        wake(bridge);
        expect_answer(bridge);
    }
}

static void occupant_present(ParlourBridge *bridge, const char *address, const char *room,
                             const char *nick, bool self, bool may_speak)
{
    HostAccount *account = find_account(bridge, address);
    g_autoptr(XmlNode) stanza =
        presence_of_occupant(room, nick, may_speak ? "participant" : "visitor", self);
    /* What the room itself has said of somebody is the better source. */
    if (account && (!presence_has(account->presence, xml_get(stanza, "from")) ||
                    (self && !presence_membership(account->presence, room))))
        take_presence(bridge, account, stanza);
}

static void request(ParlourBridge *bridge, const char *action, const char *terms,
                    const char *address, ParlourPeerKind kind, const char *peer)
{
    if (!peer || !*peer)
        kind = PARLOUR_PEER_NONE;
    const HostAccount *account = find_account(bridge, address);
    const char *problem = command_check_peer(action, kind);
    if (!problem && kind != PARLOUR_PEER_NONE && !account)
        problem = _("You are offline. Connect, and then try again.");
    g_autofree char *too_many =
        !problem && kind != PARLOUR_PEER_NONE ? host_account_check_limit(account, peer) : NULL;
    if (problem || too_many) {
        tell_problem(bridge, problem ? problem : too_many);
        return;
    }
    g_autofree char *words = g_strjoin(" ", action, terms, NULL);
    Frame frame = {.type = FRAME_RUN, .text = words, .number = kind, .peer = peer};
    frame.account = account ? account->address : NULL;
    bridge->told_unusable = FALSE;
    bridge->crashes = 0;
    wake(bridge);
    if (kind == PARLOUR_PEER_CONTACT && bridge->host.contact_name)
        frame.label = bridge->host.contact_name(frame.account, peer, bridge->data);
    if (kind == PARLOUR_PEER_CONTACT && host_account_knows_presence(account, peer))
        frame.number |= FRAME_SEES_PRESENCE;
    child_send(bridge->child, &frame);
    expect_answer(bridge);
}

static bool run(ParlourBridge *bridge, const char *action, const char *address,
                ParlourPeerKind kind, const char *peer)
{
    if (!command_exists(action))
        return false;
    request(bridge, action, NULL, address, kind, peer);
    return true;
}

static const char *command(ParlourBridge *bridge, const char *line, const char *address,
                           ParlourPeerKind kind, const char *peer)
{
    const HostAccount *account = find_account(bridge, address);
    CommandPlace place = {&bridge->host, bridge->data, address, account ? account->presence : NULL,
                          kind,          peer};
    g_auto(Command) asked = {0};
    g_free(bridge->complaint);
    bridge->complaint = command_read(line, &place, &asked);
    if (!bridge->complaint)
        request(bridge, asked.action, asked.terms, address, asked.kind, asked.peer);
    return bridge->complaint;
}

static bool hear(ParlourBridge *bridge, const char *address, ParlourPeerKind kind, const char *peer,
                 const char *text, const char *stanza)
{
    const HostAccount *account = find_account(bridge, address);
    if (!account || host_account_ignores(account, peer))
        return false;
    g_autoptr(XmlNode) root = stanza ? xml_parse_large(stanza) : NULL;
    g_auto(ChatMessage) message = {0};
    chat_message_read(&message, root, account->address, text);
    copies_note(copies_of(bridge, account), &message);
    const Membership *room =
        kind == PARLOUR_PEER_ROOM ? presence_membership(account->presence, peer) : NULL;
    g_autoptr(RelayedLine) line = relayed_line_received(kind, peer, text, &message, room);
    if (line && !chat_relay_is_repeat(bridge->relay, account->address, line))
        take_line(bridge, account, g_steal_pointer(&line));
    return false;
}

static void typed(ParlourBridge *bridge, const char *address, ParlourPeerKind kind,
                  const char *peer, const char *text)
{
    const HostAccount *account = find_account(bridge, address);
    if (account && kind != PARLOUR_PEER_ROOM && !chat_relay_is_sending(bridge->relay))
        take_line(bridge, account, relayed_line_new(kind, peer, text, FRAME_OWN));
}

static void said(ParlourBridge *bridge, const char *address, const char *id, bool has_left)
{
    chat_relay_tell_said(bridge->relay, address, id, has_left);
}

static void file_sent(ParlourBridge *bridge, const char *address, const char *ticket, bool success)
{
    child_send(bridge->child,
               &(Frame){FRAME_ANSWER, success ? FRAME_SENT : 0, address, .label = ticket});
}

static bool awaits_messages(ParlourBridge *bridge, const char *address)
{
    return guest_list_awaits_any(address);
}

__attribute__((visibility("default"))) const ParlourApi *parlour_get_api(unsigned version)
{
    static const ParlourApi api = {
        .size = sizeof(ParlourApi),
        .release = PARLOUR_VERSION,
        .bridge_new = bridge_new,
        .bridge_free = bridge_free,
        .account_online = account_online,
        .account_offline = account_offline,
        .receive = receive,
        .contact_present = contact_present,
        .occupant_present = occupant_present,
        .menu_entry = command_menu_entry,
        .run = run,
        .command = command,
        .command_entry = command_help_entry,
        .hear = hear,
        .typed = typed,
        .file_sent = file_sent,
        .awaits_messages = awaits_messages,
        .claim_first_hint = first_hint_claim,
        .said = said,
    };
    language_bind();
    return version >= 1 && version <= PARLOUR_API_VERSION ? &api : NULL;
}
