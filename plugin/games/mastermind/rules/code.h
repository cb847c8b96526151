/* A code is five pegs in eight colours: the secret, or a guess at it. */
#pragma once

#include <glib.h>

#define CODE_PEGS 5
#define CODE_COLOURS 8
#define CODE_PEG_BITS 3
#define CODE_COUNT (1 << (CODE_PEGS * CODE_PEG_BITS))

/* Below CODE_COUNT. The first peg is the highest octal digit, so codes sort as they read. */
typedef guint16 Code;

typedef struct {
    int black; /* pegs right in colour and place */
    int grey;  /* pegs right in colour only */
} CodeScore;

/* Places and colours count from 0; players see them counted from 1. */
static inline int code_peg(Code code, int place)
{
    return (code >> ((CODE_PEGS - 1 - place) * CODE_PEG_BITS)) & (CODE_COLOURS - 1);
}

/* The black dots alone, which are much quicker to count than the grey. */
static inline int code_black(Code guess, Code secret)
{
    const unsigned lowest_bits = 011111;
    unsigned differing = guess ^ secret;
    differing = (differing | differing >> 1 | differing >> 2) & lowest_bits;
    /* Multiplying adds up the five octal digits in the place of the first peg. */
    return CODE_PEGS - code_peg((Code)(differing * lowest_bits), 0);
}

Code code_from_pegs(const int pegs[CODE_PEGS]);
/* Writes it as the player types it: "11223". */
void code_to_digits(Code code, char digits[CODE_PEGS + 1]);
gboolean code_from_digits(const char *digits, Code *code);

CodeScore code_score(Code guess, Code secret);
gboolean code_score_equal(CodeScore a, CodeScore b);
