/* What leaves Profanity on the games' behalf. */
#pragma once

#include <stdbool.h>

#include "base/xml.h"

/* The message with this id, in memory for free(). */
char *outgoing_with_id(XmlNode *message, const char *id);
/* Profanity never encrypts a word to an occupant, and in some rooms /msg writes to the real address
 * instead, so we make the stanza. `id` may be NULL. */
char *outgoing_whisper(const char *occupant, const char *text, const char *id);
/* As in ParlourHost. */
bool outgoing_connects_directly(const char *account, void *data);
