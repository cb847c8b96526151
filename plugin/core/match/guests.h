/* The part of a match by chat that faces its guests: who they are, what they have said, and telling
 * them what follows. In a match with another Parlour it does nothing. */
#pragma once

#include "plugin/core/match/parts.h"
#include "protocol/guest/input.h"

typedef struct Guests Guests;
typedef void (*GuestsWake)(void *data);

/* It goes on from what the match's file holds. */
Guests *guests_new(const MatchParts *parts, GuestsWake wake, void *data);
void guests_free(Guests *guests);
/* Nothing is delivered after this. */
void guests_stop(Guests *guests);
/* Takes over the guest's habits from the last game. */
void guests_follow(Guests *guests, const Guests *last);
/* At a table in a room: the occupant who opened it. */
void guests_seat_first(Guests *guests, const char *occupant);

/* `speaker` is a contact or an occupant; `in_public` says that they spoke to the whole room. */
gboolean guests_include(const Guests *guests, const char *speaker, gboolean in_public);
typedef enum {
    RECOGNISED,
    RETURNED, /* by giving the seat's number */
    SOMEBODY_ELSE,
    UNPROVEN, /* the room cannot tell, and they have not given the seat's number */
} Recognition;

/* Whether a speaker whom guests_include() is the person who sat down under that nick. */
Recognition guests_recognise(Guests *guests, const char *speaker, const GuestInput *input);
/* A table that waits seats whoever asks to play. TRUE if the line may move the game on. */
gboolean guests_hear(Guests *guests, const char *speaker, const GuestInput *input, const char *id);
gboolean guests_have_heard(const Guests *guests, const char *id);
void guests_notice(Guests *guests, const News *news);

/* Takes one step on what was heard; FALSE if there is none to take now. */
gboolean guests_act(Guests *guests);
/* Stores the match, and then says what is owed. */
void guests_speak(Guests *guests);
/* Whether something is under way that needs no more from anyone. */
gboolean guests_are_busy(const Guests *guests);
