#include "plugin/games/minefield/review/lesson.h"
#include "tests/games/minefield/rules/fixtures.h"

#include <string.h>

static Record *record;
static Analysis *analysis;
static Verdicts *verdicts;

static void test_the_end_says_why(void)
{
    g_auto(Lesson) early = lesson_at(record, analysis, NULL, 3);
    g_assert_true(g_str_has_suffix(early.text, "Judging the clicks…"));

    g_auto(Lesson) lesson = lesson_at(record, analysis, verdicts, analysis->clicks);
    g_assert_cmpstr(lesson.heading, ==, "Bob wins, 10 to 8.");
    g_assert_true(g_pattern_match_simple(
        "You gave away*Bob gave*Your worst click was number 26*leaving sure*", lesson.text));
}

static void test_mistakes_are_stepped_through_in_a_ring(void)
{
    guint count = 0;
    for (Grade grade = GRADE_INACCURACY; grade <= GRADE_BLUNDER; grade++)
        count += verdicts_count(verdicts, verdicts->clicks, record->own, grade);
    g_assert_cmpuint(count, >, 1);

    guint first = lesson_find_mistake(record, verdicts, verdicts->clicks, 1);
    guint index = first;
    for (guint n = 1; n <= count; n++) {
        g_auto(Lesson) lesson = lesson_at(record, analysis, verdicts, index);
        g_assert_cmpint(analysis->steps[index].field.last_by, ==, record->own);
        g_assert_nonnull(strstr(lesson.text, "Better was "));
        g_assert_cmpint(lesson.better_cell, !=, FIELD_NO_CELL);
        const Field *shown = &analysis->steps[lesson_field_index(&lesson, analysis, index)].field;
        g_assert_cmpint(shown->cells[analysis->steps[index].field.last_cell], ==, CELL_CLOSED);
        g_assert_cmpint(shown->cells[lesson.better_cell], ==, CELL_CLOSED);

        guint next = lesson_find_mistake(record, verdicts, index, 1);
        g_assert_cmpuint(lesson_find_mistake(record, verdicts, next, -1), ==, index);
        g_assert_cmpint(next == first, ==, n == count);
        index = next;
    }
}

static void test_a_last_mistake_has_a_step_before_the_end(void)
{
    g_assert_cmpuint(lesson_end(analysis, verdicts), ==, analysis->clicks);

    /* The same game, as far as its worst click. */
    Analysis cut = *analysis;
    Verdicts judged = *verdicts;
    cut.clicks = judged.clicks = 26;
    g_assert_cmpuint(lesson_end(&cut, &judged), ==, 27);
    g_auto(Lesson) end = lesson_at(record, &cut, &judged, 27);
    g_assert_cmpint(end.better_cell, ==, FIELD_NO_CELL);
    g_assert_cmpuint(lesson_field_index(&end, &cut, 27), ==, 26);

    g_assert_cmpuint(lesson_find_mistake(record, &judged, 27, -1), ==, 26);
    g_auto(Lesson) mistake = lesson_at(record, &cut, &judged, 26);
    g_assert_nonnull(strstr(mistake.text, "Better was H2"));
    g_assert_cmpuint(lesson_field_index(&mistake, &cut, 26), ==, 25);
}

static void test_the_base_rate_is_blank(void)
{
    /* A mine at H9, and a 1 at E2. */
    const AnalysisStep *step = &analysis->steps[2];
    guint shown = 0;
    for (guint cell = 0; cell < field_cell_count(&step->field); cell++)
        shown +=
            step->field.cells[cell] == CELL_CLOSED && step->odds[cell] != analysis_base_rate(step);
    g_assert_cmpuint(shown, ==, 8);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autofree char *text = fixture_read("record-v2.duel");
    record = record_parse(text, strlen(text), NULL);
    analysis = analysis_new(record, NULL);
    verdicts = verdicts_new(analysis->fields, NULL);
    g_test_add_func("/lesson/the-end-says-why", test_the_end_says_why);
    g_test_add_func("/lesson/mistakes", test_mistakes_are_stepped_through_in_a_ring);
    g_test_add_func("/lesson/last-mistake", test_a_last_mistake_has_a_step_before_the_end);
    g_test_add_func("/lesson/base-rate", test_the_base_rate_is_blank);
    return g_test_run();
}
