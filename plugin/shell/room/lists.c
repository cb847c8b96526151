#include "plugin/shell/room/lists.h"

#include <glib/gi18n.h>

#include "plugin/shell/table/wording.h"
#include "protocol/game/attributes.h"

#define RESULTS_SHOWN 60
#define STANDINGS_SHOWN 100

static char *score_text(const guint score[2])
{
    return g_strdup_printf("%u\u2009:\u2009%u", score[PLAYER_A], score[PLAYER_B]);
}

static char *pair_text(const char *a, const char *b)
{
    return g_strdup_printf(_("%s against %s"), a, b);
}

/* NULL for a person. */
static char *bot_text(const char *level_name)
{
    OpponentLevel level;
    return level_name && opponent_level_parse(level_name, &level, NULL)
               /* Translators: a level, such as "Easy". */
               ? g_strdup_printf(_("Bot: %s"), wording_level(level))
               : NULL;
}

static void add_seek(Rows *rows, const char *nick, const GameTerms *terms, RowContent row)
{
    g_autofree char *name = player_name_clean(nick);
    g_autofree char *described = game_terms_describe_with_game(terms);
    row.key = row.nick = nick;
    row.is_person = TRUE;
    row.title = name;
    row.detail = described;
    rows_add(rows, &row);
}

/* Our own comes last, so that waiting moves nobody else's button. */
void list_waiting(Rows *rows, Lobby *lobby)
{
    const GPtrArray *seeks = lobby_seeks(lobby);
    for (guint i = 0; i < seeks->len; i++) {
        const Seek *seek = seeks->pdata[i];
        add_seek(rows, seek->nick, &seek->terms,
                 (RowContent){.button = _("Accept"), .action = "win.accept", .is_suggested = TRUE});
    }
    Match *own = lobby_own_seek(lobby);
    if (own && lobby_nick(lobby)) {
        add_seek(rows, lobby_nick(lobby), &match_view(own)->terms,
                 (RowContent){.button = _("Cancel"), .action = "win.unseek", .is_own = TRUE});
    }
    rows_finish(rows, lobby_is_joining(lobby) ? _("Starting the duel…")
                                              : _("Nobody is waiting for a game."));
}

void list_people(Rows *rows, Lobby *lobby)
{
    const GPtrArray *company = evening_company(lobby_evening(lobby));
    for (guint i = 0; i < company->len; i++) {
        const Companion *companion = company->pdata[i];
        g_autofree char *name = player_name_clean(companion->nick);
        g_autofree char *bot = bot_text(companion->level);
        if (!companion->is_busy) {
            rows_add(rows, &(RowContent){.key = companion->nick,
                                         .title = name,
                                         .detail = bot,
                                         .is_person = TRUE,
                                         .nick = companion->nick,
                                         .button = _("Challenge"),
                                         .action = "win.challenge"});
        }
    }
    rows_finish(rows,
                company->len ? _("Everyone is playing.") : _("Nobody else has this window open."));
}

char *listing_key(const Listing *listing)
{
    return g_strconcat(listing->id, listing->host, NULL);
}

static char *dealer_text(const Overview *overview, const DealtTable *table, const char *before)
{
    /* Translators: a game's terms or its result, then a bot's nick. */
    return g_strdup_printf(_("%s, at the table of %s"), before,
                           overview_name(overview, &table->dealer));
}

static void add_running_tables(Rows *rows, Evening *evening)
{
    const Overview *overview = evening_overview(evening);
    for (guint i = 0; i < overview->dealt->len; i++) {
        const DealtTable *table = &g_array_index(overview->dealt, DealtTable, i);
        if (table->outcome.ending != ENDING_NONE || !evening_companion(evening, &table->dealer)) {
            continue;
        }
        g_autofree char *key = game_id_to_text(&table->duel);
        g_autofree char *players = pair_text(table->names[PLAYER_A], table->names[PLAYER_B]);
        g_autofree char *detail = dealer_text(overview, table, rules_title(table->terms.rules));
        rows_add(rows, &(RowContent){.key = key, .title = players, .detail = detail});
    }
}

void list_playing(Rows *rows, Lobby *lobby, RoomDuels *room_duels)
{
    const GPtrArray *listings = room_duels_listings(room_duels);
    const char *nick = lobby_nick(lobby);
    for (guint i = 0; i < listings->len; i++) {
        const Listing *listing = listings->pdata[i];
        gboolean is_own = !g_strcmp0(listing->host, nick) || !g_strcmp0(listing->partner, nick);
        g_autofree char *key = listing_key(listing);
        g_autofree char *players = pair_text(listing->names[PLAYER_A], listing->names[PLAYER_B]);
        g_autofree char *terms = game_terms_describe_with_game(&listing->terms);
        g_autofree char *score = score_text(listing->score);
        rows_add(rows, &(RowContent){.key = key,
                                     .title = players,
                                     .detail = terms,
                                     .figure = score,
                                     .is_own = is_own,
                                     .button = is_own ? NULL : _("Watch"),
                                     .action = "win.watch"});
    }
    add_running_tables(rows, lobby_evening(lobby));
    rows_finish(rows, room_duels_status(room_duels));
}

static char *verdict_text(const Result *result, const char *const names[2])
{
    Player winner = result->outcome.winner;
    if (result->state == RESULT_DISPUTED) {
        return g_strdup(_("Disputed, so no points"));
    }
    if (result->state == RESULT_UNCONFIRMED) {
        return g_strdup(_("Not confirmed by both, so no points yet"));
    }
    if (winner == PLAYER_NONE) {
        return g_strdup(_("Drawn"));
    }
    if (result->outcome.ending == ENDING_RESIGN) {
        return g_strdup_printf(_("%s won by resignation"), names[winner]);
    }
    return result->outcome.ending == ENDING_CLAIM
               ? g_strdup_printf(_("%s won on time"), names[winner])
               : g_strdup_printf(_("%s won"), names[winner]);
}

/* Its key begins with the game's id, which is all that "win.replay" reads. */
static void add_result(Rows *rows, const Result *result, const char *const names[2], RowContent row)
{
    g_autofree char *id = game_id_to_text(&result->duel);
    g_autofree char *players = pair_text(names[PLAYER_A], names[PLAYER_B]);
    g_autofree char *key = g_strconcat(id, players, NULL);
    g_autofree char *score = score_text(result->score);
    row.key = key;
    row.title = players;
    row.figure = result->state == RESULT_AGREED ? score : NULL;
    row.button = _("Review");
    row.action = "win.replay";
    rows_add(rows, &row);
}

static void add_duel_result(Rows *rows, Evening *evening, const Result *result)
{
    const Overview *overview = evening_overview(evening);
    const PublicKey *own = evening_key(evening);
    const char *names[2] = {overview_name(overview, &result->players[PLAYER_A]),
                            overview_name(overview, &result->players[PLAYER_B])};
    g_autofree char *verdict = verdict_text(result, names);
    add_result(rows, result, names,
               (RowContent){.detail = verdict,
                            .is_own = SAME_BYTES(&result->players[PLAYER_A], own) ||
                                      SAME_BYTES(&result->players[PLAYER_B], own)});
}

static void add_table_result(Rows *rows, const Overview *overview, const DealtTable *table)
{
    Result result = {.duel = table->duel,
                     .state = RESULT_AGREED,
                     .outcome = table->outcome,
                     .score = {table->score[PLAYER_A], table->score[PLAYER_B]}};
    g_autofree char *verdict = verdict_text(&result, table->names);
    g_autofree char *detail = dealer_text(overview, table, verdict);
    add_result(rows, &result, table->names, (RowContent){.detail = detail});
}

/* The duels and the tables, merged from the newest on. */
void list_results(Rows *rows, Evening *evening)
{
    const Overview *overview = evening_overview(evening);
    guint duels = overview->results->len;
    guint tables = overview->dealt->len;
    for (guint shown = 0; shown < RESULTS_SHOWN && duels + tables > 0;) {
        const Result *result = duels ? &g_array_index(overview->results, Result, duels - 1) : NULL;
        const DealtTable *table =
            tables ? &g_array_index(overview->dealt, DealtTable, tables - 1) : NULL;
        if (table && (!result || table->date > result->date)) {
            tables--;
            if (table->outcome.ending != ENDING_NONE) {
                add_table_result(rows, overview, table);
                shown++;
            }
        } else if (result) {
            duels--;
            if (result->state != RESULT_OPEN) {
                add_duel_result(rows, evening, result);
                shown++;
            }
        }
    }
    rows_finish(rows, evening_is_catching_up(evening) ? _("Asking the room for its results…")
                                                      : _("No game has ended yet."));
}

static void add_standing(Rows *rows, Evening *evening, const Standing *standing, const char *detail)
{
    g_autofree char *key = g_base64_encode(standing->key.bytes, sizeof standing->key);
    g_autofree char *rank = g_strdup_printf("%u", standing->rank);
    g_autofree char *points = points_to_text(standing->halves);
    /* Translators: games won, drawn and lost, as short as a sports table has them. */
    g_autofree char *tally =
        g_strdup_printf(_("%uW %uD %uL"), standing->wins, standing->draws, standing->losses);
    const Companion *companion = evening_companion(evening, &standing->key);
    g_autofree char *bot = bot_text(overview_level(evening_overview(evening), &standing->key));
    gboolean is_ranked = standing->rank > 0;
    rows_add(rows, &(RowContent){.key = key,
                                 .rank = is_ranked ? rank : NULL,
                                 .title = overview_name(evening_overview(evening), &standing->key),
                                 .detail = detail ? detail : bot,
                                 .is_person = TRUE,
                                 .nick = companion ? companion->nick : NULL,
                                 .note = is_ranked ? tally : NULL,
                                 .figure = is_ranked ? points : NULL,
                                 .is_own = SAME_BYTES(&standing->key, evening_key(evening))});
}

void list_tonight(Rows *rows, Evening *evening)
{
    const GArray *table = evening_overview(evening)->table;
    for (guint i = 0; i < MIN(table->len, STANDINGS_SHOWN); i++) {
        add_standing(rows, evening, &g_array_index(table, Standing, i), NULL);
    }
    rows_finish(rows, _("Duels that the room can watch count here for 12 hours. A win is one "
                        "point, and a draw half."));
}

static const char *whereabouts(Evening *evening, const Tournament *tournament, const PublicKey *key)
{
    guint player = (guint)tournament_find(tournament, key);
    if (tournament_is_out(tournament, player)) {
        return tournament->players[player].entry == ENTRY_OUT ? _("Withdrawn") : _("Absent");
    }
    gboolean is_here = SAME_BYTES(key, evening_key(evening)) || evening_companion(evening, key);
    gboolean is_missed =
        !is_here && tournament->stage <= TOURNAMENT_RUNNING && !evening_is_catching_up(evening);
    return is_missed ? _("Not here") : NULL;
}

void list_tournament(Rows *rows, Evening *evening)
{
    const Tournament *tournament = evening_tournament(evening);
    for (guint i = 0; tournament && i < tournament->count; i++) {
        const Standing *standing = &tournament->table[i];
        add_standing(rows, evening, standing, whereabouts(evening, tournament, &standing->key));
    }
    rows_finish(rows, _("There has been no tournament tonight."));
}
