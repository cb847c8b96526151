#include "plugin/games/mastermind/rules/symmetry.h"

#include <stdlib.h>

#define NO_TWIN (-1)

/* Two colours, or two places, are twins if exchanging them maps the codes onto themselves. */
typedef Code (*Exchange)(Code code, int a, int b);

typedef struct {
    int colour_twin[CODE_COLOURS]; /* the nearest lower twin of each */
    int place_twin[CODE_PEGS];
    int pegs[CODE_PEGS];
    Code *guesses;
    int count;
} Listing;

static Code exchange_colours(Code code, int a, int b)
{
    int pegs[CODE_PEGS];
    for (int place = 0; place < CODE_PEGS; place++) {
        int colour = code_peg(code, place);
        pegs[place] = colour == a || colour == b ? a + b - colour : colour;
    }
    return code_from_pegs(pegs);
}

static Code exchange_places(Code code, int a, int b)
{
    int pegs[CODE_PEGS];
    for (int place = 0; place < CODE_PEGS; place++)
        pegs[place] = code_peg(code, place == a || place == b ? a + b - place : place);
    return code_from_pegs(pegs);
}

static int compare_codes(const void *a, const void *b)
{
    return *(const Code *)a - *(const Code *)b;
}

static gboolean are_twins(const Code *codes, int count, Exchange exchange, int a, int b)
{
    for (int i = 0; i < count; i++) {
        Code image = exchange(codes[i], a, b);
        if (!bsearch(&image, codes, (size_t)count, sizeof *codes, compare_codes))
            return FALSE;
    }
    return TRUE;
}

static int lower_twin(const Code *codes, int count, Exchange exchange, int item)
{
    for (int other = item - 1; other >= 0; other--) {
        if (are_twins(codes, count, exchange, other, item))
            return other;
    }
    return NO_TWIN;
}

/* The lowest guess of a family brings in twin colours in order and never falls across twin places,
 * so the others can be left out. */
static void list_from(Listing *listing, int place, int prefix, unsigned used_colours)
{
    int twin_place = listing->place_twin[place];
    int lowest = twin_place == NO_TWIN ? 0 : listing->pegs[twin_place];
    for (int colour = lowest; colour < CODE_COLOURS; colour++) {
        int twin = listing->colour_twin[colour];
        if (twin != NO_TWIN && !(used_colours & 1U << twin))
            continue;
        int code = prefix * CODE_COLOURS + colour;
        listing->pegs[place] = colour;
        if (place == CODE_PEGS - 1)
            listing->guesses[listing->count++] = (Code)code;
        else
            list_from(listing, place + 1, code, used_colours | 1U << colour);
    }
}

int symmetry_distinct_guesses(const Code *codes, int count, Code guesses[CODE_COUNT])
{
    Listing listing = {0};
    listing.guesses = guesses;
    for (int colour = 0; colour < CODE_COLOURS; colour++)
        listing.colour_twin[colour] = lower_twin(codes, count, exchange_colours, colour);
    for (int place = 0; place < CODE_PEGS; place++)
        listing.place_twin[place] = lower_twin(codes, count, exchange_places, place);
    list_from(&listing, 0, 0, 0);
    return listing.count;
}
