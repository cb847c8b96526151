/* An evening among occupants who sign whatever they like, with an element on each line. A fuzzer
 * finds no signature or reference, so they are filled in: `key`, `against`, `who` and `ready` name
 * a signer by their first byte, and an empty `call` or `in` is the latest call or start. */
#include <stdint.h>
#include <string.h>

#include "protocol/evening/evening.h"
#include "protocol/game/attributes.h"

#define ROOM "games@rooms.test"
#define DATE 1800000000
#define SIGNERS 4
#define MOST_LINES 24

static Signer *signers[SIGNERS];
static PublicKey keys[SIGNERS];

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    for (guint i = 0; i < SIGNERS; i++) {
        signers[i] = signer_new(&(PrivateKey){{(guint8)i}});
        keys[i] = signer_public_key(signers[i]);
    }
    return 0;
}

static guint signer_of(const XmlNode *element, const char *attribute)
{
    const char *text = xml_get(element, attribute);
    return text ? (guint8)*text % SIGNERS : 0;
}

static void fill_in(XmlNode *element, const FactRef *latest)
{
    static const char *const naming[] = {"against", "who", "ready"};
    for (gsize i = 0; i < G_N_ELEMENTS(naming); i++) {
        if (xml_get(element, naming[i]))
            attribute_set_key(element, naming[i], &keys[signer_of(element, naming[i])]);
    }
    if (xml_is(element, "players", ""))
        attribute_set_bytes(element, "players", (const guint8 *)keys, sizeof keys);
    if (xml_is(element, "call", ""))
        attribute_set_id(element, "call", &latest[FACT_CALL]);
    if (xml_is(element, "in", ""))
        attribute_set_id(element, "in", &latest[FACT_START]);
}

static void receive(Evening *evening, XmlNode *message, FactRef *latest)
{
    guint signer = signer_of(message, "key");
    for (guint i = 0; i < message->children->len; i++) {
        XmlNode *child = message->children->pdata[i];
        fill_in(child, latest);
        g_autoptr(Fact) fact = fact_sign(xml_copy(child), signers[signer], ROOM, DATE);
        if (!fact)
            continue;
        latest[fact->kind] = fact->ref;
        xml_free(child);
        message->children->pdata[i] = xml_copy(fact->element);
    }
    const char nick[] = {(char)('0' + signer), '\0'};
    fill_in(message, latest);
    xml_set(message, "nick", nick);
    attribute_set_key(message, "key", &keys[signer]);
    signer_sign(signers[signer], message);
    evening_receive(evening, message, nick);
}

static void react(Evening *evening, gint64 now)
{
    evening_enter(evening);
    evening_take_offer(evening);
    evening_act(evening);
    evening_take_call(evening);
    XmlNode *element;
    while ((element = evening_next_message(evening)) || (element = evening_next_answer(evening))) {
        g_autofree char *text = xml_to_text(element);
        g_assert_cmpuint(strlen(text), <, XML_MAX_BYTES);
        xml_free(element);
    }
    g_assert_cmpint(evening_deadline(evening), >, now);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup(size ? (const char *)data : "", size);
    g_auto(GStrv) lines = g_strsplit(text, "\n", MOST_LINES);
    g_autoptr(Evening) evening = evening_new(ROOM, &(PrivateKey){{0}});
    FactRef latest[FACT_OTHER + 1] = {0};
    evening_set_time(evening, 0, DATE);
    evening_arrive(evening, "0", TRUE);
    for (gint64 i = 0; lines[i]; i++) {
        gint64 now = i * EVENING_PATIENCE / 4;
        g_autoptr(XmlNode) message = xml_parse(lines[i], -1, NULL);
        evening_set_time(evening, now, DATE);
        if (message && message->children->len <= MOST_LINES)
            receive(evening, message, latest);
        react(evening, now);
    }

    g_autoptr(GKeyFile) file = g_key_file_new();
    if (evening_save(evening, file)) {
        g_autoptr(Evening) again = evening_load(ROOM, file, DATE);
        g_assert_nonnull(again);
    }
    return 0;
}
