/* The settings that must fail closed, and what stands in for them while the file is in doubt.
 * Their last good values are stored apart, since the next process may find that file unreadable. */
#pragma once

#include <glib.h>

typedef struct {
    const char *key;
    const char *closed;
    const char *const *guarded; /* the values that allow less than the default */
} PrivacySetting;

#define PRIVACY_SETTINGS 2
extern const PrivacySetting privacy_settings[PRIVACY_SETTINGS];

/* `value` is what the file clearly states, or NULL if it clearly leaves the default. */
void privacy_note_good(const PrivacySetting *setting, const char *value);
/* NULL if there is none. */
char *privacy_last_good(const PrivacySetting *setting);
/* The last good value, or else the closed one. A slip in typing was most likely meant to close
 * something, so after one only a guarded value is kept. */
char *privacy_stand_in(const PrivacySetting *setting, gboolean after_slip);
/* TRUE once a day for each warning, so that strangers' challenges cannot make it a flood. */
gboolean privacy_claim_warning(const char *warning);
