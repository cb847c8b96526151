#include <string.h>

#include "tests/protocol/duel/faulty-disk.h"

#define STEP 256

static FaultyDisk disk_after(guint writes)
{
    FaultyDisk disk = {0};
    for (guint i = 1; i <= writes; i++) {
        g_autofree char *text = g_strnfill(1500 - i, (char)('a' + i));
        g_assert_true(faulty_disk_store(&disk, text));
    }
    return disk;
}

/* The power fails before any mark has reached the disk, which is the worst case. */
static void test_no_stretch_of_damage_brings_an_older_text_back(void)
{
    for (guint writes = 1; writes <= 3; writes++) {
        FaultyDisk disk = disk_after(writes);
        for (gsize start = 0; start < disk.size; start += STEP) {
            for (gsize length = 1; start + length <= disk.size; length += STEP) {
                memcpy(disk.cache, disk.platter, disk.size);
                memset(disk.cache + start, 0, length);
                g_autofree char *text = faulty_disk_read(&disk);
                g_assert_true(text || length > disk.slots.size);
            }
        }
        faulty_disk_clear(&disk);
    }
}

static void test_decay_of_both_copies_is_refused(void)
{
    FaultyDisk disk = disk_after(2);
    disk.cache[200] ^= 1;
    disk.cache[2 * disk.slots.size + 200] ^= 1;
    g_assert_null(faulty_disk_read(&disk));
    faulty_disk_clear(&disk);
}

static void test_file_that_is_cut_short_is_refused(void)
{
    FaultyDisk disk = {0};
    g_autofree char *text = g_strnfill(5000, 'a');
    g_assert_true(faulty_disk_store(&disk, text) && faulty_disk_store(&disk, "short"));
    while ((disk.size -= STEP) > 0)
        g_assert_null(faulty_disk_read(&disk));
    faulty_disk_clear(&disk);
}

static void test_torn_write_loses_nothing(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree char *next = g_strnfill(700, 'z');
    guint landed = 0;
    for (guint i = 0; i < 500; i++) {
        FaultyDisk disk = disk_after(1 + i % 3);
        disk.loses_power = TRUE;
        g_assert_false(faulty_disk_store(&disk, next));
        faulty_disk_cut_power(&disk, random);
        g_autofree char *text = faulty_disk_read(&disk);
        g_assert_nonnull(text);
        landed += g_str_equal(text, next);
        faulty_disk_clear(&disk);
    }
    g_assert_true(landed > 50 && landed < 450);
}

static void test_text_outgrows_its_slots(void)
{
    FaultyDisk disk = {0};
    for (gsize length = 3900; length < 4200; length++) {
        g_autofree char *text = g_strnfill(length, 'a');
        g_assert_true(faulty_disk_store(&disk, length == 3900 ? "short" : text));
        g_autoptr(GBytes) file = g_bytes_new_static(disk.cache, disk.size);
        g_autofree char *found = slots_read(file);
        g_assert_cmpstr(found, ==, disk.stored);
    }
    g_assert_cmpuint(disk.slots.size, >, 4096);
    faulty_disk_clear(&disk);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/slots/damage", test_no_stretch_of_damage_brings_an_older_text_back);
    g_test_add_func("/slots/decay", test_decay_of_both_copies_is_refused);
    g_test_add_func("/slots/cut-short", test_file_that_is_cut_short_is_refused);
    g_test_add_func("/slots/torn", test_torn_write_loses_nothing);
    g_test_add_func("/slots/growing", test_text_outgrows_its_slots);
    return g_test_run();
}
