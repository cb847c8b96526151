/* A stanza's children, each signed by a true opponent, against a duel and its onlooker. */
#include <stdint.h>

#include "protocol/onlooker.h"
#include "protocol/stanza.h"
#include "tests/protocol/duel/driver.h"

#define SHAPE ((FieldShape){.columns = 4, .rows = 3, .mines = 3})

static const GameId id = {{1}};
static const Entrant opponent = {.name = "B", .secret = {{2}}, .key = {{3}}};

static void run(Duel *duel)
{
    while (driver_deal(duel, START_TIME))
        ;
    g_autofree char *saved = driver_save(duel);
    duel_free(driver_load(saved));
    duel_stored(duel);
    for (XmlNode *element; (element = duel_next_message(duel, NULL, NULL, START_TIME));)
        xml_free(element);
}

/* The fuzzer cannot guess keys, links or signatures, so `fair` stands for the true values. */
static void fill_in(XmlNode *element, const Signer *signer, guint counter)
{
    struct {
        guint8 cells[MAX_MOVES];
        guint count;
    } list = {0};
    attribute_get_list(element, "cells", list.cells, FIELD_MAX_CELLS, &list.count);
    const char *const links[] = {"link", "commit", "a-commit", "b-commit"};
    for (gsize i = 0; i < G_N_ELEMENTS(links); i++) {
        guint index = i == 0 ? list.count : 0;
        if (!xml_is(element, links[i], "fair"))
            continue;
        Link link = chain_descend(&id, PLAYER_B, &opponent.secret, CHAIN_LENGTH - index);
        attribute_set_bytes(element, links[i], link.bytes, sizeof link);
    }
    PublicKey key = signer_public_key(signer);
    const char *const keys[] = {"key", "a-key", "b-key"};
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (xml_is(element, keys[i], "fair"))
            attribute_set_bytes(element, keys[i], key.bytes, sizeof key);
    }
    attribute_set_id(element, "id", &id);
    message_seal(element, PLAYER_B, counter, signer);
}

static void look_on(Onlooker **onlooker, const Message *message)
{
    if (*onlooker)
        onlooker_receive(*onlooker, message);
    else if (message->kind == MESSAGE_SNAPSHOT)
        *onlooker = onlooker_new(message);
    while (*onlooker && playthrough_is_behind(onlooker_game(*onlooker))) {
        const Position *position = &onlooker_game(*onlooker)->position;
        void *prepared = position->rules->prepare ? position->rules->prepare(position, 0) : NULL;
        onlooker_step(*onlooker, prepared);
        if (prepared)
            position->rules->free_prepared(prepared);
    }
    if (*onlooker)
        record_free(onlooker_to_record(*onlooker));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup((const char *)data, size);
    g_auto(Stanza) stanza = {0};
    stanza_read(text ? text : "", &stanza);
    if (stanza.kind != STANZA_PAYLOAD)
        return 0;

    g_autoptr(Signer) signer = signer_new(&opponent.key);
    g_autoptr(Onlooker) onlooker = NULL;
    g_autoptr(Duel) duel = duel_new_challenge(
        &id, PLAYER_A, &(Terms){.game.rules = minefield_on(SHAPE), .watchable = TRUE},
        &(Entrant){.name = "A"}, START_TIME);
    duel_set_online(duel, TRUE, START_TIME);
    for (guint i = 0; i < MIN(stanza.root->children->len, 16); i++) {
        XmlNode *element = stanza.root->children->pdata[i];
        Message message;
        CloseReason refusal;
        fill_in(element, signer, i + 1);
        if (!message_read(element, &message))
            continue;
        Duel *invitation = message.kind == MESSAGE_CHALLENGE
                               ? duel_new_invitation(&message, START_TIME, &refusal)
                               : NULL;
        g_clear_pointer(&invitation, duel_free);
        duel_receive(duel, &message, START_TIME);
        look_on(&onlooker, &message);
        run(duel);
        for (guint cell = 0; duel_can_move(duel, OWN(duel)); cell++)
            duel_move(duel, OWN(duel), cell, START_TIME);
        /* Nothing that a peer says makes us lose while we keep clicking at once. */
        Outcome outcome = duel_outcome(duel);
        g_assert_true(outcome.winner != PLAYER_B || outcome.ending == ENDING_FIELD);
    }
    return 0;
}
