/* Which game a link leads to. No token is stored: one that plays is made from the account's key and
 * a seat's salt, one that watches is its digest, and the digest of that is the id of their page. */
#pragma once

#include "plugin/core/disk/duel-folders.h"

/* Tokens, salts and ids are 128 bits, in hexadecimal. */
#define TOKEN_DIGITS 32

typedef struct {
    DuelName duel;
    DuelName earlier; /* for if that one never begins; its id may be empty */
} LinkTarget;

gboolean token_is_valid(const char *text);
char *token_new(void);
char *token_digest(const char *token);

/* The token that plays. It makes the account's key if there is none. */
char *link_list_token(const char *account, const char *salt, GError **error);
gboolean link_list_note(const char *account, const char *page_id, const LinkTarget *target,
                        GError **error);
gboolean link_list_find(const char *account, const char *page_id, LinkTarget *target);
/* Forgets the links whose games have been cleared away. `now` is in seconds. */
void link_list_sweep(const char *account, gint64 now);
