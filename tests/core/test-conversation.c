/* Questions to the server and the host, and the lines of a conversation. */
#include "plugin/core/query.h"
#include "plugin/core/transcript.h"
#include "tests/core/world.h"

#define UPLOAD "upload.test"

static struct {
    char *ticket;
    guint answers;
    gboolean got_iq;
    ParlourPrivacy privacy;
    int listeners;
} seen;

static void on_send(const char *account, const char *stanza, void *data)
{
    g_autoptr(XmlNode) iq = xml_parse(stanza, -1, NULL);
    g_free(seen.ticket);
    seen.ticket = g_strdup(xml_get(iq, "id"));
}

static void on_chat(const char *account, PeerKind kind, const char *peer, const char *text,
                    void *count)
{
    ++*(int *)count;
}

static void on_say(const char *account, PeerKind kind, const char *peer, const char *text,
                   const char *ticket, void *count)
{
    ++*(int *)count;
}

static void on_listen(const char *account, PeerKind kind, const char *peer, gboolean wanted,
                      void *data)
{
    seen.listeners += wanted ? 1 : -1;
}

static void on_ask(const char *account, PeerKind kind, const char *peer, const char *path,
                   const char *ticket, void *own)
{
    account_answer(*(Account **)own, ticket, &(Answer){.privacy = PARLOUR_IN_CLEAR});
}

static void on_done(const Answer *answer, void *query)
{
    seen.answers++;
    seen.got_iq = answer->iq != NULL;
    seen.privacy = answer->privacy;
    g_clear_pointer((Query **)query, query_free);
}

static Account *connect_with(const CoreHost *host, void *data)
{
    Account *account = account_new(host, data, "alice@test");
    account_connect(account, NULL);
    seen.answers = 0;
    return account;
}

static void reply(Account *account, const char *from, const char *type)
{
    g_autoptr(XmlNode) iq = xml_new("iq", NULL);
    xml_set(iq, "from", from);
    xml_set(iq, "type", type);
    xml_set(iq, "id", seen.ticket);
    g_autofree char *text = xml_to_text(iq);
    account_receive(account, text, FALSE);
    world_settle();
}

static void ask_server(Account *account, Query **query)
{
    *query = query_iq(account, UPLOAD, "get", xml_new("ping", NULL), on_done, query);
    world_settle();
}

static void test_iq(void)
{
    static const CoreHost host = {.send = on_send, .passes_iq = TRUE};
    g_autoptr(Account) account = connect_with(&host, NULL);
    Query *query;
    ask_server(account, &query);
    reply(account, "mallory@test/pc", "result");
    reply(account, NULL, "result");
    reply(account, UPLOAD, "get");
    g_assert_cmpuint(seen.answers, ==, 0);
    reply(account, UPLOAD, "error");
    reply(account, UPLOAD, "result");
    g_assert_true(seen.answers == 1 && seen.got_iq);

    ask_server(account, &query);
    world_wait(QUERY_SECONDS * 1000L);
    g_assert_true(seen.answers == 2 && !seen.got_iq);
    ask_server(account, &query);
    account_disconnect(account);
    world_settle();
    g_assert_true(seen.answers == 3 && !seen.got_iq);
}

static void test_privacy(void)
{
    static const CoreHost hosts[] = {{.send = on_send}, {.send = on_send, .ask = on_ask}};
    for (gsize i = 0; i < G_N_ELEMENTS(hosts); i++) {
        g_autoptr(Account) account = NULL;
        account = connect_with(&hosts[i], &account);
        Query *query = query_privacy(account, PEER_CONTACT, "bob@test", on_done, &query);
        g_assert_cmpuint(seen.answers, ==, 0);
        world_settle();
        g_assert_cmpuint(seen.answers, ==, 1);
        g_assert_cmpint(seen.privacy, ==, hosts[i].ask ? PARLOUR_IN_CLEAR : PARLOUR_TEXT_ONLY);
        g_assert_null(transcript_open(account, PEER_CONTACT, "bob@test"));
    }
}

static void count_line(int *count)
{
    ++*count;
}

static void test_transcript(void)
{
    static const CoreHost host = {
        .send = on_send, .chat = on_chat, .say = on_say, .listen = on_listen};
    int sent = 0, heard = 0;
    g_autoptr(Account) account = connect_with(&host, &sent);
    g_signal_connect_swapped(account, "heard", G_CALLBACK(count_line), &heard);
    Transcript *transcript = transcript_open(account, PEER_CONTACT, "Bob@test");
    g_object_unref(transcript_open(account, PEER_CONTACT, "bob@test"));
    g_assert_cmpint(seen.listeners, ==, 1);
    account_hear(
        account,
        &(ChatLine){.kind = PEER_CONTACT, .peer = "bob@test", .text = "Old", .is_copy = TRUE});
    g_assert_cmpint(heard, ==, 0);
    account_hear(
        account,
        &(ChatLine){.kind = PEER_CONTACT, .peer = "bob@test", .text = "c7", .unlistened = TRUE});
    account_hear(account,
                 &(ChatLine){.kind = PEER_CONTACT, .peer = "carol@test", .text = "Elsewhere"});
    g_assert_cmpint(heard, ==, 2);
    g_assert_cmpuint(transcript_lines(transcript)->len, ==, 1);
    g_assert_cmpstr(((ChatLine *)transcript_lines(transcript)->pdata[0])->text, ==, "Old");
    g_assert_true(transcript_send(transcript, "Hello"));
    account_tell_room(account, ROOM, "Through the host, which may encrypt it");
    g_assert_cmpint(sent, ==, 2);
    g_object_unref(transcript);
    g_assert_cmpint(seen.listeners, ==, 0);
}

static void add_tests(void)
{
    world_add_test("/query/iq", test_iq);
    world_add_test("/query/privacy", test_privacy);
    world_add_test("/transcript/lines", test_transcript);
}

int main(int argc, char **argv)
{
    return world_main(argc, argv, add_tests);
}
