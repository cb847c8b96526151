/* Whole games on each field, computed from the specification by separate code. */
#include "plugin/games/minefield/rules/position.h"
#include "protocol/game/record.h"
#include "tests/games/minefield/rules/fixtures.h"

#include <json-glib/json-glib.h>
#include <string.h>

static const char *const SIDES[] = {"A", "B"};

static void read_hex(JsonObject *object, const char *member, guint8 *bytes, gsize size)
{
    const char *text = json_object_get_string_member(object, member);
    g_assert_cmpuint(strlen(text), ==, 2 * size);
    for (gsize i = 0; i < size; i++)
        bytes[i] = (guint8)(g_ascii_xdigit_value(text[2 * i]) * 16 +
                            g_ascii_xdigit_value(text[2 * i + 1]));
}

static Link read_link(JsonObject *game, const char *member, Player player)
{
    Link link;
    read_hex(json_object_get_object_member(game, member), SIDES[player], link.bytes, sizeof link);
    return link;
}

static void assert_layout(JsonArray *mines, const Layout *layout)
{
    Layout expected = {0};
    for (guint i = 0; i < json_array_get_length(mines); i++)
        expected.mine[json_array_get_int_element(mines, i)] = 1;
    g_assert_cmpmem(layout, sizeof *layout, &expected, sizeof expected);
}

static void assert_end(JsonObject *game, const Field *field, const Layout *last)
{
    JsonArray *rows = json_object_get_array_member(game, "field");
    g_autoptr(GString) expected = g_string_new(NULL);
    for (guint row = 0; row < json_array_get_length(rows); row++)
        g_string_append_printf(expected, "%s\n", json_array_get_string_element(rows, row));
    g_autofree char *text = field_to_text(field);
    g_assert_cmpstr(text, ==, expected->str);

    JsonObject *score = json_object_get_object_member(game, "score");
    g_assert_cmpint(field->score[PLAYER_A], ==, json_object_get_int_member(score, "A"));
    g_assert_cmpint(field->score[PLAYER_B], ==, json_object_get_int_member(score, "B"));
    g_assert_true(field_is_finished(field));
    assert_layout(json_object_get_array_member(game, "last_layout"), last);
}

static void play_click(JsonObject *click, const Seed *seed, Field *field, Layout *layout)
{
    g_autoptr(DealTable) table = deal_table_new(field, DEAL_STATE_LIMIT, NULL);
    g_autofree char *count = deal_table_count(table);
    g_assert_cmpstr(count, ==, json_object_get_string_member(click, "layouts"));
    g_assert_cmpstr(SIDES[field->turn], ==, json_object_get_string_member(click, "by"));

    deal_table_draw(table, seed, layout);
    if (json_object_has_member(click, "seed")) {
        Seed expected;
        read_hex(click, "seed", expected.bytes, sizeof expected);
        g_assert_cmpmem(seed, sizeof *seed, &expected, sizeof expected);
    }
    if (json_object_has_member(click, "layout"))
        assert_layout(json_object_get_array_member(click, "layout"), layout);

    guint cell = (guint)json_object_get_int_member(click, "cell");
    field_open(field, cell, layout);
    g_autofree char *text = field_to_text(field);
    const char shown[] = {text[cell + cell / field->shape.columns], '\0'};
    g_assert_cmpstr(shown, ==, json_object_get_string_member(click, "shows"));
}

static void assert_record_replays(JsonObject *game, const Record *record)
{
    g_autofree char *text = record_to_text(record);
    g_autoptr(Record) parsed = record_parse(text, strlen(text), NULL);
    Layout last;
    g_autoptr(GArray) fields = minefield_replay(parsed, &last, NULL);
    g_assert_cmpuint(fields->len, ==, record->count + 1);
    assert_end(game, &g_array_index(fields, Field, record->count), &last);
}

static void test_game(gconstpointer data)
{
    JsonObject *game = (JsonObject *)data;
    JsonArray *clicks = json_object_get_array_member(game, "clicks");
    g_autoptr(Record) record = record_new();
    if (json_array_get_length(json_object_get_array_member(game, "field")) == FIELD_QUICK.rows)
        record->variant = field_shape_variant(FIELD_QUICK);
    record->count = json_array_get_length(clicks);
    read_hex(game, "id", record->id.bytes, sizeof record->id);

    Link links[2][CHAIN_LENGTH + 1];
    for (Player player = PLAYER_A; player <= PLAYER_B; player++) {
        Link secret = read_link(game, "secret", player);
        Link commitment = read_link(game, "commitment", player);
        Link descended = chain_descend(&record->id, player, &secret, CHAIN_LENGTH);
        g_assert_cmpmem(&descended, sizeof(Link), &commitment, sizeof(Link));
        chain_expand(&record->id, player, &secret, CHAIN_LENGTH, links[player]);
        record->links[player] = read_link(game, "last_link", player);
        g_assert_cmpmem(&links[player][record->count], sizeof(Link), &record->links[player],
                        sizeof(Link));
    }

    Field field;
    Layout layout = {0};
    field_init(&field, field_shape_nth(record->variant));
    for (guint n = 1; n <= record->count; n++) {
        Seed seed = chain_seed(&record->id, &links[PLAYER_A][n], &links[PLAYER_B][n]);
        play_click(json_array_get_object_element(clicks, n - 1), &seed, &field, &layout);
        record->moves[n - 1] = (guint8)field.last_cell;
    }
    assert_end(game, &field, &layout);
    assert_record_replays(game, record);
}

static JsonNode *add_games(const char *file, const char *field, guint count)
{
    g_autofree char *text = fixture_read(file);
    JsonNode *games = json_from_string(text, NULL);
    g_assert_cmpuint(json_array_get_length(json_node_get_array(games)), ==, count);
    for (guint i = 0; i < count; i++) {
        g_autofree char *path = g_strdup_printf("/vectors/%s-%u", field, i + 1);
        g_test_add_data_func(path, json_array_get_object_element(json_node_get_array(games), i),
                             test_game);
    }
    return games;
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autoptr(JsonNode) classic = add_games("dealing-vectors.json", "classic", 5);
    g_autoptr(JsonNode) quick = add_games("dealing-vectors-quick.json", "quick", 3);
    return g_test_run();
}
