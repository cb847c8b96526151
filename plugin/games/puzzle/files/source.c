#include "plugin/games/puzzle/files/source.h"

#include "skins/pictures/puzzle-pictures.h"

GBytes *puzzle_source_builtin(const char *name)
{
    g_autofree char *path = g_strconcat("/parlour/puzzle/", name, NULL);
    return g_resource_lookup_data(puzzle_pictures_get_resource(), path, 0, NULL);
}
