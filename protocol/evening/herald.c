/* Who tells the room how a tournament ended. The players take turns, since any of them may be gone,
 * and the first signs that it is told. */
#include "protocol/evening/internal.h"

#include "base/jid.h"

#define TOLD "told"
/* The last game's own line comes first. */
#define FIRST_TURN 3000
#define TURN_TIME 8000

static gboolean is_told(const Evening *evening, const Tournament *tournament)
{
    g_autoptr(GPtrArray) facts = ledger_list(evening->store.ledger, FACT_OTHER);
    for (guint i = 0; i < facts->len; i++) {
        const Fact *fact = facts->pdata[i];
        FactRef start;
        if (g_str_equal(fact->element->name, TOLD) &&
            attribute_get_id(fact->element, "in", &start) &&
            SAME_BYTES(&start, &tournament->start) &&
            tournament_find(tournament, &fact->key) != TOURNAMENT_NOBODY)
            return TRUE;
    }
    return FALSE;
}

static gint64 own_turn(const Evening *evening, const Tournament *tournament)
{
    gint64 wait = FIRST_TURN;
    for (int i = tournament_find(tournament, &evening->store.key); i-- > 0;)
        wait += evening_companion(evening, &tournament->players[i].key) ? TURN_TIME : 0;
    return evening->now + wait;
}

void herald_act(Evening *evening)
{
    Herald *herald = &evening->herald;
    const Tournament *own = evening->attendance.nick ? evening_own_tournament(evening) : NULL;
    if (own && own->stage == TOURNAMENT_RUNNING) {
        *herald = (Herald){.start = own->start, .due = EVENING_NEVER};
    } else if (!own || own->stage != TOURNAMENT_FINISHED ||
               !SAME_BYTES(&own->start, &herald->start) || is_told(evening, own)) {
        *herald = (Herald){.due = EVENING_NEVER};
    } else if (herald->due == EVENING_NEVER) {
        herald->due = own_turn(evening, own);
    } else if (evening->now >= herald->due) {
        XmlNode *told = xml_new(TOLD, NS_DUEL);
        attribute_set_id(told, "in", &herald->start);
        fact_store_sign(evening, told, evening->date);
        *herald = (Herald){.due = EVENING_NEVER, .is_ours = TRUE};
    }
}

const Tournament *evening_take_ending(Evening *evening)
{
    gboolean is_ours = evening->herald.is_ours;
    evening->herald.is_ours = FALSE;
    return is_ours ? evening_own_tournament(evening) : NULL;
}

gboolean evening_awaits_telling(const Evening *evening)
{
    return evening->herald.due != EVENING_NEVER;
}
