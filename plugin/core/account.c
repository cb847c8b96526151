/* One account: hands each stanza to the matches, galleries and watches that it concerns. */
#include "plugin/core/internal.h"

static void on_send(const char *stanza, void *data)
{
    Account *account = data;
    account->core->host->send(account->address, stanza, account->core->host_data);
}

static void on_pacer_ready(void *data)
{
    Account *account = data;
    g_autoptr(GPtrArray) matches = account_matches(account);
    account->turn++;
    for (guint i = 0; i < matches->len; i++)
        match_pump(matches->pdata[(account->turn + i) % matches->len]);
    core_check_activity(account->core);
}

Account *account_new(Core *core, const char *address)
{
    static const PacerOutlet outlet = {.send = on_send, .ready = on_pacer_ready};
    Account *account = g_new0(Account, 1);
    account->core = core;
    account->address = jid_bare(address);
    account->roster = roster_new();
    account->pacer = pacer_new(&outlet, account);
    account->matches = g_ptr_array_new_with_free_func(g_object_unref);
    account->galleries = g_ptr_array_new();
    account->watches = g_ptr_array_new();
    account->inviters = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    account->reported = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return account;
}

void account_free(Account *account)
{
    while (account->matches->len > 0) {
        Match *match = account->matches->pdata[0];
        storing_store(match);
        match_detach(match);
    }
    while (account->galleries->len > 0)
        gallery_detach(account->galleries->pdata[0]);
    while (account->watches->len > 0)
        watch_detach(account->watches->pdata[0]);
    g_ptr_array_unref(account->matches);
    g_ptr_array_unref(account->galleries);
    g_ptr_array_unref(account->watches);
    g_hash_table_unref(account->inviters);
    g_hash_table_unref(account->reported);
    pacer_free(account->pacer);
    roster_free(account->roster);
    g_free(account->nickname);
    g_free(account->address);
    g_free(account);
}

static GPtrArray *hold_each(const GPtrArray *objects)
{
    GPtrArray *held = g_ptr_array_new_full(objects->len, g_object_unref);
    for (guint i = 0; i < objects->len; i++)
        g_ptr_array_add(held, g_object_ref(objects->pdata[i]));
    return held;
}

GPtrArray *account_matches(const Account *account)
{
    return hold_each(account->matches);
}

Match *account_find(const Account *account, const GameId *id)
{
    for (guint i = 0; i < account->matches->len; i++) {
        Match *match = account->matches->pdata[i];
        if (SAME_BYTES(&duel_state(match->duel)->id, id))
            return match;
    }
    return NULL;
}

void account_load(Account *account, const char *peer, gboolean parked_too)
{
    g_autoptr(GArray) duels = shelf_list(account->address, SHELF_OPEN);
    for (guint i = 0; i < duels->len; i++) {
        const ShelvedDuel *kept = &g_array_index(duels, ShelvedDuel, i);
        GameId id;
        if ((!peer || shelf_is_with(kept, peer)) && game_id_from_text(kept->id, &id) &&
            !account_find(account, &id))
            storing_load(account, kept, parked_too);
    }
}

/* `stanza` is NULL when the account itself came or went. */
static void spread_news(Account *account, const Stanza *stanza)
{
    g_autoptr(GPtrArray) matches = account_matches(account);
    g_autoptr(GPtrArray) galleries = hold_each(account->galleries);
    g_autoptr(GPtrArray) watches = hold_each(account->watches);
    for (guint i = 0; i < matches->len; i++)
        routing_notice(matches->pdata[i], stanza);
    for (guint i = 0; i < galleries->len; i++)
        gallery_notice(galleries->pdata[i], stanza);
    for (guint i = 0; i < watches->len; i++)
        watch_notice(watches->pdata[i], stanza);
}

void account_set_online(Account *account, gboolean online)
{
    if (online == account->online)
        return;
    account->online = online;
    roster_clear(account->roster);
    pacer_discard(account->pacer);
    spread_news(account, NULL);
    if (online)
        account_load(account, NULL, FALSE);
}

void account_send(Account *account, const XmlNode *payload, Route route, const char *to)
{
    pacer_send(account->pacer, stanza_wrap(payload, route, to));
}

void account_note(Account *account, PeerKind kind, const char *peer, const char *text)
{
    const Core *core = account->core;
    if (core->host->note)
        core->host->note(account->address, kind, peer, text, core->host_data);
}

static void show_to_onlookers(Account *account, const Message *message, const Origin *origin)
{
    g_autoptr(GPtrArray) galleries = hold_each(account->galleries);
    g_autoptr(GPtrArray) watches = hold_each(account->watches);
    for (guint i = 0; i < galleries->len; i++)
        gallery_receive(galleries->pdata[i], message, origin);
    for (guint i = 0; i < watches->len; i++)
        watch_receive(watches->pdata[i], message, origin);
}

static void pass_request(Account *account, const Message *request, const Origin *origin)
{
    g_autofree char *room = jid_bare(origin->from);
    for (guint i = 0; i < account->matches->len; i++) {
        Match *match = account->matches->pdata[i];
        if (match->in_room && g_str_equal(match->counterpart, room))
            onlookers_receive_request(match, request);
    }
}

static void pass_to_match(Account *account, const Message *message, const Origin *origin)
{
    Match *match = account_find(account, &message->id);
    const char *id = xml_get(message->element, "id");
    if (!match && shelf_exists(account->address, origin->from, id)) {
        ShelvedDuel kept = shelf_duel(origin->from, id);
        match = storing_load(account, &kept, TRUE);
        if (!match)
            return;
    }
    if (message->kind == MESSAGE_CHALLENGE && !(match && duel_came_from(match->duel, message)))
        invitations_receive(account, message, origin);
    else if (match && routing_may_be_peer(match, origin))
        match_receive(match, message, origin);
}

static void receive_payload(Account *account, const Stanza *stanza, gboolean from_contact)
{
    Message message;
    const Room *room = roster_room(account->roster, stanza->from);
    const char *nick = jid_resource(stanza->from);
    if (!nick || (stanza->to_room && !room) || !message_read(stanza->payload, &message))
        return;
    /* The nick is signed, so nobody can pass a player's message off as coming from their own. */
    if (room && message.by != PLAYER_NONE && !xml_is(stanza->payload, "nick", nick))
        return;

    Origin origin = {.from = stanza->from, .route = ROUTE_DIRECT, .from_contact = from_contact};
    if (room)
        origin.route = stanza->to_room ? ROUTE_ROOM : ROUTE_PRIVATE;
    if (origin.route == ROUTE_ROOM)
        show_to_onlookers(account, &message, &origin);
    if (message.kind == MESSAGE_LIST || message.kind == MESSAGE_WATCH) {
        if (room)
            pass_request(account, &message, &origin);
    } else if (message.kind != MESSAGE_LISTING && message.kind != MESSAGE_SNAPSHOT &&
               !(room && g_str_equal(nick, room->nick))) {
        pass_to_match(account, &message, &origin);
    }
}

void account_receive(Account *account, const char *text, gboolean from_contact)
{
    g_auto(Stanza) stanza = {0};
    stanza_read(text, &stanza);
    if (stanza.kind == STANZA_PAYLOAD)
        receive_payload(account, &stanza, from_contact);
    else if (stanza.kind != STANZA_OTHER && roster_update(account->roster, &stanza))
        spread_news(account, &stanza);
}
