/* Everything that a player can choose in a match: against any seat, and against each kind. */
#pragma once

#include "plugin/core/match/match.h"
#include "plugin/core/seats/chat/invitation.h"
#include "plugin/core/seats/window/window-seat.h"
#include "plugin/core/seats/wire/wire-seat.h"
