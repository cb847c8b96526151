/* The [Match] group of a duel's file, as far as the home window reads it too. */
#pragma once

#define MATCH_GROUP "Match"
#define MATCH_KEY_ACCOUNT "account"
#define MATCH_KEY_COUNTERPART "counterpart"
#define MATCH_KEY_ADDRESS "address"
#define MATCH_KEY_IN_ROOM "in-room"
