#include "plugin/games/minefield/rules/position.h"
#include "protocol/game/record.h"
#include "tests/games/minefield/rules/fixtures.h"

#include <string.h>

typedef struct {
    const char *old;
    const char *new;
    const char *complaint;
} Edit;

static char *edited_sample(const Edit *edit)
{
    g_autofree char *sample = fixture_read("record-v1.duel");
    GString *text = g_string_new(sample);
    g_assert_cmpuint(g_string_replace(text, edit->old, edit->new, 0), >, 0);
    return g_string_free(text, FALSE);
}

static Record *parse(const char *text)
{
    g_autoptr(GError) error = NULL;
    Record *record = record_parse(text, strlen(text), &error);
    g_assert_no_error(error);
    return record;
}

static void assert_is_the_sample(const Record *record)
{
    g_autofree char *sample = edited_sample(&(Edit){"version=1", "version=2\nfield=classic", NULL});
    g_autofree char *text = record_to_text(record);
    g_assert_cmpstr(text, ==, sample);
}

static void test_version_1(void)
{
    g_autofree char *sample = fixture_read("record-v1.duel");
    g_autoptr(Record) record = parse(sample);
    g_assert_cmpstr(record->names[PLAYER_A], ==, "Алиса");
    g_assert_cmpstr(record->opponent, ==, "bob@example.org");
    g_assert_cmpint(record->date, ==, 1767205800);
    g_assert_cmpint(record->own, ==, PLAYER_A);
    g_assert_cmpint(record->outcome.ending, ==, ENDING_FIELD);
    g_assert_cmpint(record->outcome.winner, ==, PLAYER_B);
    assert_is_the_sample(record);

    g_autoptr(GArray) fields = minefield_replay(record, NULL, NULL);
    g_assert_cmpuint(fields->len, ==, 128);
    g_assert_cmpuint(g_array_index(fields, Field, 127).score[PLAYER_A], ==, 24);
    g_assert_cmpuint(g_array_index(fields, Field, 127).score[PLAYER_B], ==, 26);
}

static void test_version_2(void)
{
    g_autofree char *sample = fixture_read("record-v2.duel");
    g_autoptr(Record) record = parse(sample);
    g_assert_cmpuint(record->variant, ==, MINEFIELD_QUICK);
    g_assert_true(record->by_chat);
    g_autoptr(Record) copy = record_copy(record);
    g_autofree char *text = record_to_text(copy);
    g_assert_cmpstr(text, ==, sample);
}

static void test_as_people_type_it(void)
{
    static const Edit edits[] = {
        {"[Duel]", "\xef\xbb\xbf[Duel]", NULL},
        {"[Duel]", "\n# A good game\n\n  [DUEL]  ", NULL},
        {"\n", "\r\n", NULL},
        {"\n", " \t\n\n\t", NULL},
        {"=", " = ", NULL},
        {";\n", "\n", NULL},
        {";", "; ", NULL},
        {";", ",", NULL},
        {"f5b165224a", "F5B165224A", NULL},
        {"version=1", "Version=01\nsomething-new=1", NULL},
        {"winner=B", "winner=b", NULL},
        {"T18:30:00Z", " 19:30:00+01:00", NULL},
        {".org\n", ".org", NULL},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(edits); i++) {
        g_autofree char *text = edited_sample(&edits[i]);
        g_autoptr(Record) record = parse(text);
        assert_is_the_sample(record);
    }
}

static void test_complaints(void)
{
    static const Edit edits[] = {
        {"[Duel]\n", "", "not a duel record"},
        {"[Duel]", "[Puzzle]", "not a duel record"},
        {"b-name=Bob", "Bob", "Line 5"},
        {"b-name=Bob", "cells=1;", "“cells” twice"},
        {"version=1\n", "", "no “version” line"},
        {"version=1", "version=one", "whole number"},
        {"version=1\n", "version=4\nno key file at all\n", "Update Parlour"},
        {"version=1", "version=2", "no “field” line"},
        {"version=1", "version=2\nfield=huge", "classic or quick"},
        {"version=1", "version=2\nfield=Quick", "“199”, but moves run from 0 to 99"},
        {"own=A", "by-chat=perhaps", "“by-chat” cannot be “perhaps”"},
        {"id=f5", "id=", "“id” must be 32"},
        {"a-link=e3", "a-link=x3", "“a-link” must be 64"},
        {"b-link", "c-link", "no “b-link” line"},
        {"=199;110;", "=199;256;", "Move 2 of the record is “256”"},
        {"=199;110;", "=199;-1;", "Move 2 of the record is “-1”"},
        {"=199;110;", "=199;199;", "Click 2 of the record repeats cell 199"},
        {"winner=B", "winner=Bob", "“winner” cannot be “Bob”"},
        {"2025-12-31T18:30:00Z", "01/02/2025", "date must look like"},
        {"a-link=e3", "a-link=e4", "already open"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(edits); i++) {
        g_autofree char *text = edited_sample(&edits[i]);
        g_autoptr(GError) error = NULL;
        g_autoptr(Record) record = record_parse(text, strlen(text), &error);
        g_assert_null(record ? minefield_replay(record, NULL, &error) : NULL);
        g_assert_error(error, RECORD_ERROR,
                       (strstr(text, "version=4") ? RECORD_ERROR_NEWER : RECORD_ERROR_INVALID));
        if (!strstr(error->message, edits[i].complaint))
            g_test_fail_printf("“%s” lacks “%s”", error->message, edits[i].complaint);
    }
}

static void test_names_stay_text(void)
{
    static const char *const names[] = {
        "x\ncells=1;", " [Duel]", "a\\n\\", "#;=", "\r", "", "Bob ", "\xef\xbb\xbf",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(Record) record = record_new();
        record->names[PLAYER_B] = g_strdup(names[i]);
        g_autofree char *text = record_to_text(record);
        g_autoptr(Record) parsed = parse(text);
        g_assert_cmpstr(parsed->names[PLAYER_B], ==, names[i]);
        g_assert_cmpuint(parsed->count, ==, 0);
    }

    g_autofree char *text = edited_sample(&(Edit){"=Bob", "=\\o/", NULL});
    g_autoptr(Record) typed = parse(text);
    g_assert_cmpstr(typed->names[PLAYER_B], ==, "\\o/");
}

static void test_outcomes(void)
{
    for (Ending ending = ENDING_FIELD; ending <= ENDING_DISPUTE; ending++) {
        g_autoptr(Record) record = record_new();
        record->outcome = (Outcome){ending, (Player)(ending % 3), ending % 2 == 0};
        g_autofree char *text = record_to_text(record);
        g_autoptr(Record) parsed = parse(text);
        g_assert_cmpmem(&parsed->outcome, sizeof(Outcome), &record->outcome, sizeof(Outcome));
        g_assert_cmpint(ending_from_name(ending_name(ending)), ==, ending);
    }
    g_assert_cmpint(ending_from_name(NULL), ==, ENDING_NONE);
}

static void test_no_clicks(void)
{
    g_autoptr(Record) record = record_new();
    g_autoptr(GArray) fields = minefield_replay(record, NULL, NULL);
    g_assert_cmpuint(fields->len, ==, 1);
    g_assert_cmpint(g_array_index(fields, Field, 0).last_cell, ==, FIELD_NO_CELL);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/record/version-1", test_version_1);
    g_test_add_func("/record/version-2", test_version_2);
    g_test_add_func("/record/as-people-type-it", test_as_people_type_it);
    g_test_add_func("/record/complaints", test_complaints);
    g_test_add_func("/record/names-stay-text", test_names_stay_text);
    g_test_add_func("/record/outcomes", test_outcomes);
    g_test_add_func("/record/no-clicks", test_no_clicks);
    return g_test_run();
}
