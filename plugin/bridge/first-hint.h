/* The one hint that a new player gets. */
#pragma once

#include "plugin/bridge/parlour.h"

/* As in ParlourApi. */
bool first_hint_claim(ParlourBridge *bridge);
