#include "plugin/core/room/replays.h"

#include "base/jid.h"
#include "plugin/core/alarm.h"
#include "plugin/core/clock.h"
#include "plugin/core/disk/history.h"
#include "protocol/duel/duel.h"
#include "protocol/game/attributes.h"

/* Their game process may have to start, and the room may be slow. */
#define ANSWER_TIME (8 * DUEL_SECOND)

struct Replays {
    Account *account;
    const char *room;
    Evening *evening;
    ReplayFound found;
    void *data;
    Alarm *alarm;
    GameId wanted;
    guint tried;
    char *asked; /* a nick, or NULL */
};

/* Those who have signed for the game: its two players, or its dealer and NULL. */
static void find_holders(const Replays *replays, const GameId *duel, const PublicKey *holders[2])
{
    const Overview *overview = evening_overview(replays->evening);
    const Result *result = overview_result(overview, duel);
    for (Player player = PLAYER_A; player <= PLAYER_B; player++)
        holders[player] = result ? &result->players[player] : NULL;
    for (guint i = 0; i < overview->dealt->len && !holders[0]; i++) {
        const DealtTable *table = &g_array_index(overview->dealt, DealtTable, i);
        holders[0] = SAME_BYTES(&table->duel, duel) ? &table->dealer : NULL;
    }
}

static gboolean send_to(const Replays *replays, XmlNode *element, const char *nick)
{
    const Membership *room = account_room(replays->account, replays->room);
    g_autofree char *address = g_strjoin("/", replays->room, nick, NULL);
    if (!room || !presence_has(account_presence(replays->account), address))
        return FALSE;
    xml_set(element, "to", nick);
    if (room->forbids_private)
        account_send(replays->account, element, ROUTE_ROOM, replays->room);
    else
        account_send(replays->account, element, ROUTE_PRIVATE, address);
    return TRUE;
}

static void ask_next(void *data)
{
    Replays *replays = data;
    const PublicKey *holders[2];
    find_holders(replays, &replays->wanted, holders);
    g_autoptr(XmlNode) recall = xml_new("recall", NS_DUEL);
    attribute_set_id(recall, "duel", &replays->wanted);
    g_clear_pointer(&replays->asked, g_free);
    while (replays->tried < 2 && holders[replays->tried]) {
        const PublicKey *key = holders[replays->tried++];
        const Companion *companion = evening_companion(replays->evening, key);
        const char *nick =
            companion ? companion->nick : overview_name(evening_overview(replays->evening), key);
        if (send_to(replays, recall, nick)) {
            replays->asked = g_strdup(nick);
            alarm_set(replays->alarm, clock_now() + ANSWER_TIME);
            return;
        }
    }
    alarm_set(replays->alarm, ALARM_OFF);
    replays->found(NULL, replays->data);
}

static void finish(Replays *replays, const Record *record)
{
    g_clear_pointer(&replays->asked, g_free);
    alarm_set(replays->alarm, ALARM_OFF);
    replays->found(record, replays->data);
}

void replays_ask(Replays *replays, const GameId *duel)
{
    g_autoptr(Record) own = history_find(duel);
    replays->wanted = *duel;
    replays->tried = 0;
    if (own)
        finish(replays, own);
    else
        ask_next(replays);
}

static void make_public(Record *record)
{
    record->own = PLAYER_NONE;
    g_clear_pointer(&record->opponent, g_free);
    g_clear_pointer(&record->occupant, g_free);
}

/* Only of a game that we have signed for in this room, and so one that the room could watch. */
static void answer(const Replays *replays, const GameId *duel, const char *nick)
{
    const PublicKey *holders[2];
    find_holders(replays, duel, holders);
    gboolean is_ours = FALSE;
    for (guint i = 0; i < 2 && holders[i]; i++)
        is_ours |= SAME_BYTES(holders[i], evening_key(replays->evening));
    g_autoptr(Record) record = is_ours ? history_find(duel) : NULL;
    g_autoptr(XmlNode) element = xml_new("record", NS_DUEL);
    attribute_set_id(element, "duel", duel);
    if (record) {
        make_public(record);
        g_autofree char *text = record_to_text(record);
        g_string_assign(element->text, text);
    }
    send_to(replays, element, nick);
}

static void take_record(Replays *replays, const GString *text)
{
    g_autoptr(Record) record = record_parse(text->str, text->len, NULL);
    if (!record || !SAME_BYTES(&record->id, &replays->wanted)) {
        ask_next(replays);
        return;
    }
    make_public(record);
    finish(replays, record);
}

gboolean replays_receive(Replays *replays, const XmlNode *element, const char *nick)
{
    const Membership *room = account_room(replays->account, replays->room);
    gboolean is_recall = g_str_equal(element->name, "recall");
    GameId duel;
    if (!room || !(is_recall || g_str_equal(element->name, "record")) ||
        !xml_is(element, "to", room->nick) || !attribute_get_id(element, "duel", &duel))
        return FALSE;
    if (is_recall && pacer_is_clear(account_pacer(replays->account)) &&
        !account_room_holds(replays->account, replays->room, "record"))
        answer(replays, &duel, nick);
    if (!is_recall && g_strcmp0(nick, replays->asked) == 0 && SAME_BYTES(&duel, &replays->wanted))
        take_record(replays, element->text);
    return TRUE;
}

Replays *replays_new(Account *account, const char *room, Evening *evening, ReplayFound found,
                     void *data)
{
    Replays *replays = g_new(Replays, 1);
    *replays = (Replays){.account = account,
                         .room = room,
                         .evening = evening,
                         .found = found,
                         .data = data,
                         .alarm = alarm_new(ask_next, replays)};
    return replays;
}

void replays_free(Replays *replays)
{
    alarm_free(replays->alarm);
    g_free(replays->asked);
    g_free(replays);
}
