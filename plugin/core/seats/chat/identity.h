/* Whose a seat in a room is. A nick will not do: anybody may take one that has been given up. */
#pragma once

#include "plugin/core/match/seat.h"
#include "plugin/core/seats/chat/input.h"

typedef enum {
    RECOGNISED,
    RETURNED, /* by giving the seat's number */
    SOMEBODY_ELSE,
    UNPROVEN, /* the room cannot tell, and they have not given the seat's number */
} Recognition;

/* Notes who holds that address now, unless the seat knows its guest already. */
void identity_note_first(Seat *seat, const char *guest);
Recognition identity_check(Seat *seat, const char *guest, const GuestInput *input);
