/* A game against the computer as the table shows it. */
#pragma once

#include "plugin/core/practice/practice.h"
#include "plugin/shell/table/scene.h"

/* `name` is the player's. */
Scene practice_scene(const Practice *practice, const char *name);
