#include "client/bot/options.h"

#include <glib/gi18n.h>

#include "base/jid.h"
#include "client/bot/report.h"
#include "client/program.h"
#include "protocol/evening/fact.h"

#define DEFAULT_MAX_GAMES 8
#define MOST_GAMES_ASKED 100
/* A click each takes about two seconds at the rate that servers allow. */
#define MOST_GAMES_AT_ONCE 16
#define DEFAULT_PACE_MS 900
#define SLOWEST_PACE_MS 60000
#define UNSET G_MININT

static char *parse_address(const char *typed)
{
    g_autoptr(GError) error = NULL;
    char *address = credentials_parse_address(typed, &error);
    if (!address)
        program_refuse(error->message);
    return address;
}

static void check_range(const char *option, int value, int least, int most)
{
    if (value >= least && value <= most)
        return;
    g_autofree char *mistake =
        g_strdup_printf(_("%s takes a number from %d to %d."), option, least, most);
    program_refuse(mistake);
}

static void set_room(Options *options, const char *typed)
{
    g_autofree char *address = parse_address(typed);
    options->room = jid_bare(address);
    if (!options->nick)
        options->nick = g_strdup(jid_resource(address));
}

static void set_rival(Options *options, const char *typed)
{
    options->rival = parse_address(typed);
    g_autofree char *bare = jid_bare(options->rival);
    if (jid_resource(options->rival)) {
        options->rival_kind = PEER_OCCUPANT;
        if (!options->room)
            options->room = g_strdup(bare);
        if (!g_str_equal(bare, options->room))
            program_refuse(_("The occupant to challenge must be in the room given by --room."));
    } else {
        options->rival_kind = g_strcmp0(bare, options->room) == 0 ? PEER_ROOM : PEER_CONTACT;
    }
    if (g_str_equal(bare, options->account->address))
        program_refuse(_("An account cannot challenge itself."));
}

/* Takes the values over. */
static void set_terms(Options *options, const char *game, char **values)
{
    g_autoptr(GError) unknown = NULL;
    const Rules *rules = game ? rules_parse(game, &unknown) : rules_nth(0);
    if (!rules)
        program_refuse(unknown->message);
    game_terms_set_game(&options->terms, rules);
    for (Term term = 0; term < TERMS; term++) {
        g_autofree char *value = values[term];
        g_autoptr(GError) error = NULL;
        if (value && !game_terms_set(&options->terms, term, value, &error))
            program_refuse(error->message);
    }
}

static void read_room_password(Options *options, int fd)
{
    g_autoptr(Credentials) holder = credentials_new();
    g_autoptr(GError) error = NULL;
    if (!credentials_read_password(holder, fd, &error))
        program_refuse(error->message);
    options->room_password = g_steal_pointer(&holder->password);
}

static void check(Options *options, const char *level, int pace_ms)
{
    g_autoptr(GError) error = NULL;
    if (!options->account->address || !options->account->password)
        program_refuse(_("Both --account and --password-fd are needed."));
    if (!credentials_check(options->account, &error) ||
        (level && !opponent_level_parse(level, &options->computer.level, &error)))
        program_refuse(error->message);
    if (options->games != UNSET)
        check_range("--games", options->games, 0, G_MAXINT);
    check_range("--max-games", options->max_games, 1, MOST_GAMES_ASKED);
    if (options->max_games > MOST_GAMES_AT_ONCE)
        report(
            _("Games at once are limited to %d, since servers limit how fast an account may send."),
            MOST_GAMES_AT_ONCE);
    options->max_games = MIN(options->max_games, MOST_GAMES_AT_ONCE);
    check_range("--pace", pace_ms, 0, SLOWEST_PACE_MS);
    options->computer.pace_ms = (guint)pace_ms;
}

static void check_tournament(Options *options)
{
    if (options->tournament == UNSET) {
        options->tournament = 0;
        return;
    }
    check_range("--tournament", options->tournament, TOURNAMENT_FEWEST, TOURNAMENT_MOST);
    if (!options->room || options->rival || options->unwatched)
        program_refuse(
            _("--tournament needs --room, and goes with neither --challenge nor --unwatched."));
}

Options *options_parse(char **arguments)
{
    Options *options = g_new(Options, 1);
    *options = (Options){.account = credentials_new(),
                         .games = UNSET,
                         .tournament = UNSET,
                         .max_games = DEFAULT_MAX_GAMES,
                         .terms = GAME_TERMS_CLASSIC,
                         .computer.level = OPPONENT_GREEDY};
    g_autofree char *rival = NULL;
    g_autofree char *room = NULL;
    g_autofree char *level = NULL;
    char *terms[TERMS] = {NULL};
    g_autofree char *game = NULL;
    int pace_ms = DEFAULT_PACE_MS;
    int room_password_fd = UNSET;
    const GOptionEntry entries[] = {
        {"challenge", 0, 0, G_OPTION_ARG_STRING, (void *)&rival,
         N_("Challenge this contact, this room/nick, or the whole --room"), N_("ADDRESS")},
        {"game", 0, 0, G_OPTION_ARG_STRING, (void *)&game,
         N_("Challenge to this game. It accepts any"), N_("GAME")},
        {"field", 0, 0, G_OPTION_ARG_STRING, (void *)&terms[TERM_FIELD],
         N_("Challenge on this field: classic (the default) or quick"), N_("FIELD")},
        {"clock", 0, 0, G_OPTION_ARG_STRING, (void *)&terms[TERM_CLOCK],
         N_("Challenge with 10, 30 or 60 seconds for each click"), N_("SECONDS")},
        {"best-of", 0, 0, G_OPTION_ARG_STRING, (void *)&terms[TERM_BEST_OF],
         N_("Challenge to a series of 3 or 5 games"), "N"},
        {"games", 0, 0, G_OPTION_ARG_INT, &options->games,
         N_("Leave after this many games (1 with --challenge; 0 for never)"), "N"},
        {"max-games", 0, 0, G_OPTION_ARG_INT, &options->max_games,
         N_("Play at most this many games at once (8)"), "N"},
        {"level", 0, 0, G_OPTION_ARG_STRING, (void *)&level,
         N_("How well to play: easy, medium, greedy (the default) or expert"), N_("LEVEL")},
        {"pace", 0, 0, G_OPTION_ARG_INT, &pace_ms,
         N_("Pause about this many milliseconds before a click (900; 0 for none)"), "MS"},
        {"name", 0, 0, G_OPTION_ARG_STRING, (void *)&options->name, N_("The player name"),
         N_("NAME")},
        {"room", 0, 0, G_OPTION_ARG_STRING, (void *)&room,
         N_("Sit in this room and take on all comers"), N_("ROOM@DOMAIN")},
        {"nick", 0, 0, G_OPTION_ARG_STRING, (void *)&options->nick,
         N_("The nickname for that room"), N_("NAME")},
        {"room-password-fd", 0, 0, G_OPTION_ARG_INT, &room_password_fd,
         N_("Read the room’s password from this file descriptor"), "FD"},
        {"tournament", 0, 0, G_OPTION_ARG_INT, &options->tournament,
         N_("Hold a round robin in the --room for this many players, itself included"),
         N_("PLAYERS")},
        {"unwatched", 0, 0, G_OPTION_ARG_NONE, &options->unwatched, N_("Do not let the room watch"),
         NULL},
        G_OPTION_ENTRY_NULL,
    };
    program_parse(arguments, _("Plays Parlour’s games over XMPP, and prints each game’s score."),
                  options->account, entries);
    set_terms(options, game, terms);
    check(options, level, pace_ms);
    if (room)
        set_room(options, room);
    if (rival)
        set_rival(options, rival);
    check_tournament(options);
    if (room_password_fd != UNSET)
        read_room_password(options, room_password_fd);
    if (!options->nick || !*g_strstrip(options->nick)) {
        g_free(options->nick);
        options->nick = jid_local(options->account->address);
    }
    if (options->games == UNSET)
        options->games = rival ? 1 : 0;
    return options;
}

void options_free(Options *options)
{
    credentials_free(options->account);
    g_free(options->name);
    g_free(options->room);
    g_free(options->nick);
    g_free(options->room_password);
    g_free(options->rival);
    g_free(options);
}
