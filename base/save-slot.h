/* Keeps windows, in whichever process, from overwriting each other's saved game. A window claims a
 * slot before it reads a game, and saves there alone until it releases the slot or its process
 * ends. The slots of a family such as "mastermind-autosave" are the state files FAMILY.ini and
 * FAMILY-*.ini. */
#pragma once

#include <glib.h>

typedef struct SaveSlot SaveSlot;

/* The paths of the saved games, claimed or not, the last saved first. */
GStrv save_slot_list(const char *family);
gboolean save_slot_belongs(const char *family, const char *path);

/* NULL if it is claimed already. */
SaveSlot *save_slot_claim(const char *path);
/* One with no game in it. */
SaveSlot *save_slot_claim_empty(const char *family);
/* The last saved one that is free, or else an empty one. */
SaveSlot *save_slot_claim_latest(const char *family);
const char *save_slot_path(const SaveSlot *slot);
void save_slot_release(SaveSlot *slot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SaveSlot, save_slot_release)
