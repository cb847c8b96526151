#include "client/bot/options.h"

#include <glib/gi18n-lib.h>
#include <locale.h>
#include <string.h>

#include "base/jid.h"
#include "client/bot/report.h"
#include "client/bot/service/config-file.h"
#include "client/bot/web/parsing.h"
#include "client/program.h"
#include "protocol/evening/fact.h"

#define DEFAULT_MAX_GAMES 8
#define MOST_GAMES_ASKED 100
/* A click each takes about two seconds at the rate that servers allow. */
#define MOST_GAMES_AT_ONCE 16
#define DEFAULT_PACE_MS 900
#define SLOWEST_PACE_MS 60000
#define UNSET G_MININT
/* How many options, at the head of the list, a --config file cannot have. */
#define COMMAND_LINE_ONLY 2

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

static void room_option_free(void *data)
{
    RoomOption *room = data;
    g_free(room->address);
    g_free(room->nick);
    g_free(room->password);
    g_free(room);
}

static RoomOption *find_room(const Options *options, const char *address)
{
    for (guint i = 0; i < options->rooms->len; i++) {
        RoomOption *room = options->rooms->pdata[i];
        if (g_str_equal(room->address, address))
            return room;
    }
    return NULL;
}

/* `nick` is that of --nick, or NULL. */
static RoomOption *add_room(Options *options, const char *typed, const char *nick)
{
    g_autofree char *address = parse_address(typed);
    g_autofree char *bare = jid_bare(address);
    RoomOption *room = find_room(options, bare);
    if (room)
        return room;
    if (!nick)
        nick = jid_resource(address);
    room = g_new0(RoomOption, 1);
    room->address = g_steal_pointer(&bare);
    room->nick = nick ? g_strdup(nick) : jid_local(options->account->address);
    g_ptr_array_add(options->rooms, room);
    return room;
}

static void set_rival(Options *options, const char *typed, const char *nick)
{
    options->rival = parse_address(typed);
    g_autofree char *bare = jid_bare(options->rival);
    RoomOption *room = find_room(options, bare);
    if (jid_resource(options->rival)) {
        options->rival_kind = PEER_OCCUPANT;
        if (options->rooms->len == 0)
            room = add_room(options, bare, nick);
        if (!room)
            program_refuse(_("The occupant to challenge must be in the room given by --room."));
    } else {
        options->rival_kind = room ? PEER_ROOM : PEER_CONTACT;
    }
    if (room)
        room->is_needed = TRUE;
    if (g_str_equal(bare, options->account->address))
        program_refuse(_("An account cannot challenge itself."));
}

/* Takes the values over. */
static void set_terms(Options *options, const char *game, char **values)
{
    g_autoptr(GError) unknown = NULL;
    const Rules *rules = game ? rules_parse(game, &unknown) : rules_nth(0);
    if (unknown)
        program_refuse(unknown->message);
    game_terms_set_game(&options->terms, rules);
    for (Term term = 0; term < TERMS; term++) {
        g_autofree char *value = values[term];
        g_autoptr(GError) error = NULL;
        if (value && !game_terms_set(&options->terms, term, value, &error))
            program_refuse(error->message);
    }
}

/* It is for the first room alone: the others may be a stranger's. */
static void read_room_password(Options *options, int fd, const char *path)
{
    g_autoptr(Credentials) holder = credentials_new();
    g_autoptr(GError) error = NULL;
    if (fd != UNSET ? !credentials_read_password(holder, fd, &error)
                    : path && !credentials_load_password(holder, path, &error))
        program_refuse(error->message);
    if (options->rooms->len > 0)
        ((RoomOption *)options->rooms->pdata[0])->password = g_steal_pointer(&holder->password);
}

static Invites parse_invites(const char *typed)
{
    static const char *const names[] = {
        [INVITES_KNOWN] = "known", [INVITES_ANYONE] = "anyone", [INVITES_NOBODY] = "nobody"};
    for (Invites invites = 0; invites < G_N_ELEMENTS(names); invites++) {
        if (!typed || g_ascii_strcasecmp(typed, names[invites]) == 0)
            return invites;
    }
    program_refuse(_("--invites takes known, anyone or nobody."));
}

static void load_password(Credentials *account, const char *path)
{
    g_autoptr(GError) error = NULL;
    if (path && !account->password && !credentials_load_password(account, path, &error))
        program_refuse(error->message);
}

/* The words of the --config file go first, so that the command line has the last word. */
static GStrv add_config(char **arguments, const GOptionEntry *entries)
{
    static const GOptionEntry account_entries[] = {
        {.long_name = "account", .arg = G_OPTION_ARG_STRING},
        {.long_name = "server", .arg = G_OPTION_ARG_STRING},
        {.long_name = "ca-file", .arg = G_OPTION_ARG_FILENAME},
        G_OPTION_ENTRY_NULL,
    };
    const char *path = NULL;
    for (char **word = arguments + 1; *word; word++) {
        if (g_str_equal(*word, "--config"))
            path = word[1];
        else if (g_str_has_prefix(*word, "--config="))
            path = *word + strlen("--config=");
    }
    if (!path)
        return g_strdupv(arguments);
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) words =
        config_file_read(path, (const GOptionEntry *[]){account_entries, entries, NULL}, &error);
    if (!words)
        program_refuse(error->message);
    /* GLib takes options to be in the locale's encoding, which under cron is ASCII. */
    if (!g_get_charset(NULL))
        (void)setlocale(LC_CTYPE, "C.UTF-8");
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    g_strv_builder_add(all, arguments[0]);
    g_strv_builder_addv(all, (const char **)words);
    g_strv_builder_addv(all, (const char **)arguments + 1);
    return g_strv_builder_end(all);
}

static void check(Options *options, const char *level, int pace_ms)
{
    g_autoptr(GError) error = NULL;
    if (!options->account->address || !options->account->password)
        program_refuse(_("Both --account and --password-fd, or --password-file, are needed."));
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
    if (options->rooms->len == 0 || options->rival || options->unwatched)
        program_refuse(
            _("--tournament needs --room, and goes with neither --challenge nor --unwatched."));
    ((RoomOption *)options->rooms->pdata[0])->is_needed = TRUE;
}

static void set_site(Options *options, const char *listen, const char *url)
{
    g_autoptr(GError) error = NULL;
    if (!listen != !url)
        program_refuse(_("--listen and --url are needed together."));
    if (!listen)
        return;
    options->listen = parse_listen_address(listen, &error);
    options->url = options->listen ? parse_site_url(url, &error) : NULL;
    if (error)
        program_refuse(error->message);
}

/* What is looked at only once all options have been read. */
typedef struct {
    char *rival;
    char *nick;
    char *invites;
    char *config;
    char *password_file;
    char *room_password_file;
    char *level;
    char *listen;
    char *url;
    char *game;
    GStrv rooms;
    char *terms[TERMS];
    int pace_ms;
    int room_password_fd;
} Typed;

static void typed_clear(Typed *typed)
{
    g_free(typed->rival);
    g_free(typed->nick);
    g_free(typed->invites);
    g_free(typed->config);
    g_free(typed->password_file);
    g_free(typed->room_password_file);
    g_free(typed->level);
    g_free(typed->listen);
    g_free(typed->url);
    g_free(typed->game);
    g_strfreev(typed->rooms);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Typed, typed_clear)

static void read_arguments(char **arguments, Options *options, Typed *typed)
{
    const GOptionEntry entries[] = {
        {"config", 0, 0, G_OPTION_ARG_FILENAME, (void *)&typed->config,
         N_("Read options from this file"), N_("FILE")},
        {"room-password-fd", 0, 0, G_OPTION_ARG_INT, &typed->room_password_fd,
         N_("Read the room’s password from this file descriptor"), "FD"},
        {"password-file", 0, 0, G_OPTION_ARG_FILENAME, (void *)&typed->password_file,
         N_("Read the password from this file"), N_("FILE")},
        {"challenge", 0, 0, G_OPTION_ARG_STRING, (void *)&typed->rival,
         N_("Challenge this contact, this room/nick, or the whole --room"), N_("ADDRESS")},
        {"game", 0, 0, G_OPTION_ARG_STRING, (void *)&typed->game,
         N_("Challenge to this game. It accepts any"), N_("GAME")},
        {"field", 0, 0, G_OPTION_ARG_STRING, (void *)&typed->terms[TERM_FIELD],
         N_("Challenge on this field: classic (the default) or quick"), N_("FIELD")},
        {"clock", 0, 0, G_OPTION_ARG_STRING, (void *)&typed->terms[TERM_CLOCK],
         N_("Challenge with 10, 30 or 60 seconds for each click"), N_("SECONDS")},
        {"best-of", 0, 0, G_OPTION_ARG_STRING, (void *)&typed->terms[TERM_BEST_OF],
         N_("Challenge to a series of 3 or 5 games"), "N"},
        {"games", 0, 0, G_OPTION_ARG_INT, &options->games,
         N_("Leave after this many games (1 with --challenge; 0 for never)"), "N"},
        {"max-games", 0, 0, G_OPTION_ARG_INT, &options->max_games,
         N_("Play at most this many games at once (8)"), "N"},
        {"level", 0, 0, G_OPTION_ARG_STRING, (void *)&typed->level,
         N_("How well to play: easy, medium, greedy (the default) or expert"), N_("LEVEL")},
        {"pace", 0, 0, G_OPTION_ARG_INT, &typed->pace_ms,
         N_("Pause about this many milliseconds before a click (900; 0 for none)"), "MS"},
        {"name", 0, 0, G_OPTION_ARG_STRING, (void *)&options->name, N_("The player name"),
         N_("NAME")},
        {"status", 0, 0, G_OPTION_ARG_STRING, (void *)&options->status,
         N_("Show this as its status"), N_("TEXT")},
        {"greeting", 0, 0, G_OPTION_ARG_STRING, (void *)&options->greeting,
         N_("Write this to whoever adds it as a contact"), N_("TEXT")},
        {"invites", 0, 0, G_OPTION_ARG_STRING, (void *)&typed->invites,
         N_("Whom a guest may have it invite: known (the default), anyone or nobody"), N_("WHOM")},
        {"room", 0, 0, G_OPTION_ARG_STRING_ARRAY, (void *)&typed->rooms,
         N_("Sit in this room and take on all comers. Repeat it for more rooms"),
         N_("ROOM@DOMAIN")},
        {"nick", 0, 0, G_OPTION_ARG_STRING, (void *)&typed->nick, N_("The nickname in its rooms"),
         N_("NAME")},
        {"room-password-file", 0, 0, G_OPTION_ARG_FILENAME, (void *)&typed->room_password_file,
         N_("Read the first room’s password from this file"), N_("FILE")},
        {"listen", 0, 0, G_OPTION_ARG_STRING, (void *)&typed->listen,
         N_("Serve boards for browsers on this address, behind a reverse proxy"), N_("IP:PORT")},
        {"url", 0, 0, G_OPTION_ARG_STRING, (void *)&typed->url,
         N_("The address under which browsers reach them"), "URL"},
        {"tournament", 0, 0, G_OPTION_ARG_INT, &options->tournament,
         N_("Hold a round robin in the --room for this many players, itself included"),
         N_("PLAYERS")},
        {"unwatched", 0, 0, G_OPTION_ARG_NONE, &options->unwatched, N_("Do not let the room watch"),
         NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) all = add_config(arguments, entries + COMMAND_LINE_ONLY);
    program_parse(all, _("Plays Parlour’s games over XMPP, and prints each game’s score."),
                  options->account, entries);
}

Options *options_parse(char **arguments)
{
    Options *options = g_new(Options, 1);
    *options = (Options){.account = credentials_new(),
                         .rooms = g_ptr_array_new_with_free_func(room_option_free),
                         .games = UNSET,
                         .tournament = UNSET,
                         .max_games = DEFAULT_MAX_GAMES,
                         .terms = GAME_TERMS_CLASSIC,
                         .computer.level = OPPONENT_GREEDY};
    g_auto(Typed) typed = {.pace_ms = DEFAULT_PACE_MS, .room_password_fd = UNSET};
    read_arguments(arguments, options, &typed);
    set_terms(options, typed.game, typed.terms);
    if (typed.config && !options->account->address)
        program_refuse(_("The options file needs a line such as “account = games@example.org”."));
    load_password(options->account, typed.password_file);
    check(options, typed.level, typed.pace_ms);
    if (typed.nick && !*g_strstrip(typed.nick))
        g_clear_pointer(&typed.nick, g_free);
    for (char **room = typed.rooms; room && *room; room++)
        add_room(options, *room, typed.nick);
    if (typed.rival)
        set_rival(options, typed.rival, typed.nick);
    check_tournament(options);
    options->invites = parse_invites(typed.invites);
    set_site(options, typed.listen, typed.url);
    read_room_password(options, typed.room_password_fd, typed.room_password_file);
    if (options->games == UNSET)
        options->games = typed.rival ? 1 : 0;
    return options;
}

void options_free(Options *options)
{
    credentials_free(options->account);
    g_free(options->name);
    g_free(options->status);
    g_free(options->greeting);
    g_ptr_array_unref(options->rooms);
    g_clear_object(&options->listen);
    g_free(options->url);
    g_free(options->rival);
    g_free(options);
}
