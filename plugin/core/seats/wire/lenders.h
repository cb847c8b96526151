/* The bots that lend seats, among an account's contacts and fellow occupants. */
#pragma once

#include "plugin/core/account.h"

typedef struct {
    char *address; /* bare, or room/nick */
    char *site;    /* with which each of its links begins */
} Lender;

/* Contacts first, in an array that owns them. `guest` is never among them. */
GPtrArray *lenders_list(const Account *account, const char *guest);
gboolean lenders_are_in(const Account *account, const char *room);
/* Whether `link` is one word that leads to a page of this site. */
gboolean lender_link_is_at(const char *link, const char *site);
