/* The test vector is read from the manual itself, so that the page cannot drift from the code. */
#include <string.h>

#include "protocol/message.h"
#include "protocol/stanza.h"

static void read_vector(Stanza *stanza, Message *message)
{
    g_autofree char *page = NULL;
    const char *path =
        g_test_get_filename(G_TEST_DIST, "..", "docs", "reference", "protocol.md", NULL);
    g_assert_true(g_file_get_contents(path, &page, NULL, NULL));
    const char *section = strstr(page, "### Test vector");
    g_assert_nonnull(section);
    const char *start = strstr(section, "<message");
    const char *end = strstr(section, "</message>");
    g_assert_true(start && end);
    g_autofree char *text = g_strndup(start, end + strlen("</message>") - start);
    stanza_read(text, stanza);
    g_assert_cmpint(stanza->kind, ==, STANZA_PAYLOAD);
    g_assert_true(message_read(stanza->payload, message));
}

static void count_up(guint8 *bytes, gsize size, guint first)
{
    for (gsize i = 0; i < size; i++)
        bytes[i] = (guint8)(first + i);
}

static void test_signature(void)
{
    g_auto(Stanza) stanza = {0};
    Message message;
    read_vector(&stanza, &message);
    PublicKey key;
    g_assert_true(attribute_get_bytes(message.element, "key", key.bytes, sizeof key));
    g_assert_true(signature_is_good(message.element, &key));

    PrivateKey private_key;
    count_up(private_key.bytes, sizeof private_key, 0);
    g_autoptr(Signer) signer = signer_new(&private_key);
    g_autoptr(XmlNode) ours = xml_copy(message.element);
    xml_set(ours, "sig", "");
    signer_sign(signer, ours);
    g_assert_cmpstr(xml_get(ours, "sig"), ==, xml_get(message.element, "sig"));

    xml_set(ours, "seconds", "121");
    g_assert_false(signature_is_good(ours, &key));
}

static void test_commitment(void)
{
    g_auto(Stanza) stanza = {0};
    Message message;
    read_vector(&stanza, &message);
    Link secret;
    count_up(secret.bytes, sizeof secret, sizeof(PrivateKey));
    Link expected = chain_descend(&message.id, message.by, &secret, CHAIN_LENGTH);
    Link given;
    g_assert_true(attribute_get_bytes(message.element, "commit", given.bytes, sizeof given));
    g_assert_true(SAME_BYTES(&given, &expected));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/manual/signature", test_signature);
    g_test_add_func("/manual/commitment", test_commitment);
    return g_test_run();
}
