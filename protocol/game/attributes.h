/* Typed values in attributes. A getter gives FALSE for one that is missing or malformed. */
#pragma once

#include "base/xml.h"
#include "protocol/game/chain.h"

#define PLAYER_NAME_MAX_CHARACTERS 64

/* Whether two values of a type that holds only `bytes` are the same. */
#define SAME_BYTES(a, b) (memcmp((a)->bytes, (b)->bytes, sizeof(a)->bytes) == 0)

void attribute_set_bytes(XmlNode *node, const char *name, const guint8 *bytes, gsize size);
/* Exactly `size` bytes. */
gboolean attribute_get_bytes(const XmlNode *node, const char *name, guint8 *bytes, gsize size);
/* Up to `room` bytes. */
gboolean attribute_get_list(const XmlNode *node, const char *name, guint8 *bytes, gsize room,
                            guint *count);

void attribute_set_number(XmlNode *node, const char *name, guint64 number);
gboolean attribute_get_number(const XmlNode *node, const char *name, guint64 most, guint64 *number);

/* A flag is "1" or absent. */
void attribute_set_flag(XmlNode *node, const char *name, gboolean flag);
gboolean attribute_flag(const XmlNode *node, const char *name);

void attribute_set_id(XmlNode *node, const char *name, const GameId *id);
gboolean attribute_get_id(const XmlNode *node, const char *name, GameId *id);
gboolean game_id_from_text(const char *text, GameId *id);
char *game_id_to_text(const GameId *id);

/* One line, without invisible or direction-changing characters, and within the limit. */
char *player_name_clean(const char *name);
