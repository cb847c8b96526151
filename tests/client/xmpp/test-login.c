#include "client/xmpp/dial.h"
#include "client/xmpp/sasl.h"
#include "client/xmpp/targets.h"

/* A resolver that knows the records in `records`, and asks nobody. */
static struct {
    const char *name;
    const char *host;
    guint16 port;
    guint16 priority;
} records[] = {
    /* The ports of these two are filled in. */
    {"_xmpp-client._tcp.local.test", "127.0.0.1", 0, 1},
    {"_xmpp-client._tcp.local.test", "127.0.0.1", 0, 2},
    {"_xmpp-client._tcp.both.test", "plain", 5222, 10},
    {"_xmpps-client._tcp.both.test", "first", 5223, 5},
    {"_xmpps-client._tcp.both.test", "last", 443, 20},
    {"_xmpps-client._tcp.xn--caf-dma.test", "direct", 443, 0},
};

static GList *look_up(GResolver *resolver, const char *name, GCancellable *cancellable,
                      GError **error)
{
    GList *found = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(records); i++) {
        if (g_str_equal(name, records[i].name))
            found = g_list_append(
                found, g_srv_target_new(records[i].host, records[i].port, records[i].priority, 0));
    }
    return found;
}

static void resolver_class_init(void *class, void *unused)
{
    G_RESOLVER_CLASS(class)->lookup_service = look_up;
}

static void test_targets(void)
{
    static const char *const cases[][3] = {
        {"a@both.test", NULL, "first:5223 direct, plain:5222, last:443 direct, "},
        {"a@café.test", NULL, "direct:443 direct, café.test:5222, "},
        {"a@none.test", NULL, "none.test:5222, "},
        {"a@both.test", "host:5223", "host:5223, host:5223 direct, "},
    };
    g_autoptr(GResolver) resolver = g_resolver_get_default();
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        const Credentials account = {.address = (char *)cases[i][0], .server = (char *)cases[i][1]};
        g_autoptr(GArray) targets = targets_find(&account, resolver, NULL);
        g_autoptr(GString) text = g_string_new(NULL);
        for (guint n = 0; n < targets->len; n++) {
            const Target *target = &g_array_index(targets, Target, n);
            g_string_append_printf(text, "%s:%u%s, ", target->host, target->port,
                                   target->direct_tls ? " direct" : "");
        }
        g_assert_cmpstr(text->str, ==, cases[i][2]);
    }
}

static gboolean on_caller(GSocketService *service, GSocketConnection *connection, GObject *source,
                          void *words)
{
    GIOStream *stream = G_IO_STREAM(connection);
    char heard[1024];
    g_input_stream_read(g_io_stream_get_input_stream(stream), heard, sizeof heard, NULL, NULL);
    g_output_stream_printf(g_io_stream_get_output_stream(stream), NULL, NULL, NULL,
                           "<stream:stream xmlns='jabber:client' id='1' version='1.0' "
                           "xmlns:stream='http://etherx.jabber.org/streams'>%s</stream:stream>",
                           (const char *)words);
    return TRUE;
}

/* A server that says `words` to each caller, and hangs up. */
static GSocketService *new_server(const char *words, guint16 *port)
{
    GSocketService *service = g_socket_service_new();
    g_autoptr(GSocketAddress) loopback = g_inet_socket_address_new_from_string("127.0.0.1", 0);
    g_autoptr(GSocketAddress) bound = NULL;
    g_assert_true(g_socket_listener_add_address(G_SOCKET_LISTENER(service), loopback,
                                                G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, NULL,
                                                &bound, NULL));
    *port = g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound));
    g_signal_connect(service, "incoming", G_CALLBACK(on_caller), (void *)words);
    return service;
}

static void on_dialled(GObject *source, GAsyncResult *result, void *error)
{
    g_assert_null(dial_finish(result, error));
}

static void test_a_stream_error_leads_to_the_next_target(void)
{
    g_autoptr(GSocketService) first = new_server(
        "<stream:error><system-shutdown xmlns='urn:ietf:params:xml:ns:xmpp-streams'/></stream:error>",
        &records[0].port);
    g_autoptr(GSocketService) second = new_server("<stream:features/>", &records[1].port);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    dial_async(&(Credentials){.address = (char *)"a@local.test", .password = (char *)"secret"},
               "test", cancellable, on_dialled, (void *)&error);
    while (!error)
        g_main_context_iteration(NULL, TRUE);
    /* Only the second gets as far as offering no encryption. */
    g_assert_error(error, DIAL_ERROR, DIAL_FAILURE_NO_TLS);
    g_socket_service_stop(first);
    g_socket_service_stop(second);
}

static void test_scram_spelling(void)
{
    g_autofree char *address = sasl_scram_address("a=2C,b@x=y.test");
    g_assert_cmpstr(address, ==, "a=3D2C=2Cb@x=y.test");
    static const char *const passwords[][2] = {
        {"½cupOfTea", "1⁄2cupOfTea"}, {"Parlour™1", "ParlourTM1"},
        {"a\xC2\xA0Z", "a Z"},        {"🔑", "🔑"},
        {"tab\t", "tab\t"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(passwords); i++) {
        g_autofree char *prepared = sasl_scram_password(passwords[i][0]);
        g_assert_cmpstr(prepared, ==, passwords[i][1]);
    }
}

static void test_each_refusal_has_its_own_words(void)
{
    static const char *const final[] = {"account-disabled", "credentials-expired", "not-authorized",
                                        NULL};
    g_auto(GStrv) conditions = g_strsplit(
        "aborted account-disabled credentials-expired encryption-required incorrect-encoding invalid-authzid invalid-mechanism malformed-request mechanism-too-weak not-authorized temporary-auth-failure unheard-of",
        " ", 0);
    g_autoptr(GHashTable) sentences = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (char **condition = conditions; *condition; condition++) {
        g_autoptr(XmlNode) failure = xml_new("failure", NS_SASL);
        xml_add(failure, xml_new(*condition, NS_SASL));
        gboolean is_final = FALSE;
        char *sentence = sasl_explain(failure, "a@test", &is_final);
        g_assert_cmpint(g_str_has_prefix(sentence, "Wrong password"), ==,
                        g_str_equal(*condition, "not-authorized"));
        g_assert_cmpint(is_final, ==, g_strv_contains(final, *condition));
        g_assert_true(g_hash_table_add(sentences, sentence));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    GType type =
        g_type_register_static_simple(G_TYPE_RESOLVER, "FixedResolver", sizeof(GResolverClass),
                                      resolver_class_init, sizeof(GResolver), NULL, 0);
    g_autoptr(GResolver) resolver = g_object_new(type, NULL);
    g_resolver_set_default(resolver);
    g_test_add_func("/login/targets", test_targets);
    g_test_add_func("/login/next-target", test_a_stream_error_leads_to_the_next_target);
    g_test_add_func("/login/scram-spelling", test_scram_spelling);
    g_test_add_func("/login/refusals", test_each_refusal_has_its_own_words);
    return g_test_run();
}
