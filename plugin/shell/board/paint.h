/* Games draw with the same pieces as the skins. */
#pragma once

#include "skins/outline.h"
#include "skins/paint.h"
