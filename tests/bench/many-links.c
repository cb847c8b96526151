/* For the page benchmark: stores games between a bot and its guests, and prints each one's link.
 * Asking a real bot for 1,000 would take minutes at a server's rate limit. */
#include <stdlib.h>

#include "plugin/core/core.h"
#include "plugin/core/pairing/seating.h"
#include "plugin/core/seats/chat/chat-seat.h"
#include "plugin/core/seats/chat/guest-list.h"
#include "plugin/core/seats/chat/invitation.h"
#include "plugin/core/seats/page/link-lines.h"
#include "plugin/core/seats/page/page-seat.h"
#include "plugin/games/all-rules.h"

static void send_nothing(const char *account, const char *stanza, void *data)
{
}

static void tell_nobody(const char *page_id, void *data)
{
}

static void store_game(MatchList *matches, const char *guest, const GameTerms *terms)
{
    const Policy *policy = match_list_policy(matches);
    Match *match = seating_new_match(match_list_account(matches), policy, guest,
                                     guest_request_new("Guest", terms, NULL));
    seating_seat_owner(match, policy);
    chat_seat_take(match, SEAT_PEER, guest, FALSE);
    page_seat_add(match, SEAT_PEER);
    match_list_add(matches, match);
    match_accept(match, FALSE);
    g_autofree char *line = link_lines_take(match_get_seat(match, SEAT_PEER));
    g_print("%s\n", line);
    DuelName name = match_file_name(match_file(match));
    guest_list_note(&(GuestKey){account_address(match_list_account(matches)), guest, FALSE}, &name,
                    TRUE, NULL);
    match_list_drop(matches, match);
}

int main(int argc, char **argv)
{
    static const CoreHost host = {.send = send_nothing};
    static const ComputerManner computer = {.level = OPPONENT_GREEDY};
    all_rules_register();
    guint64 count = 0;
    GameTerms terms = {.rules = rules_nth(0)};
    if (argc != 5 || !rules_parse_variant(terms.rules, argv[3], &terms.variant, NULL) ||
        !g_ascii_string_to_unsigned(argv[4], 10, 1, G_MAXINT, &count, NULL)) {
        g_printerr("Usage: many-links ACCOUNT URL FIELD COUNT\n");
        return EXIT_FAILURE;
    }
    PageHost pages = {.url = argv[2], .changed = tell_nobody};
    g_autoptr(Core) core = core_new(&host, NULL);
    core_set_computer(core, &computer);
    core_set_pages(core, &pages);
    core_account_online(core, argv[1], NULL);
    for (guint i = 0; i < count; i++) {
        g_autofree char *guest = g_strdup_printf("guest%u@localhost", i);
        store_game(core_matches(core, argv[1]), guest, &terms);
    }
    return EXIT_SUCCESS;
}
