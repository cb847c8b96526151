#include "plugin/games/mastermind/rules/code.h"

#include <string.h>

Code code_from_pegs(const int pegs[CODE_PEGS])
{
    int code = 0;
    for (int place = 0; place < CODE_PEGS; place++)
        code = code * CODE_COLOURS + pegs[place];
    return (Code)code;
}

void code_to_digits(Code code, char digits[CODE_PEGS + 1])
{
    for (int place = 0; place < CODE_PEGS; place++)
        digits[place] = (char)('1' + code_peg(code, place));
    digits[CODE_PEGS] = '\0';
}

gboolean code_from_digits(const char *digits, Code *code)
{
    if (strspn(digits, "12345678") != CODE_PEGS || digits[CODE_PEGS] != '\0')
        return FALSE;
    int pegs[CODE_PEGS];
    for (int place = 0; place < CODE_PEGS; place++)
        pegs[place] = digits[place] - '1';
    *code = code_from_pegs(pegs);
    return TRUE;
}

CodeScore code_score(Code guess, Code secret)
{
    int unmatched[CODE_COLOURS] = {0};
    for (int place = 0; place < CODE_PEGS; place++)
        unmatched[code_peg(secret, place)]++;
    int common = 0;
    for (int place = 0; place < CODE_PEGS; place++)
        common += unmatched[code_peg(guess, place)]-- > 0;
    int black = code_black(guess, secret);
    return (CodeScore){.black = black, .grey = common - black};
}

gboolean code_score_equal(CodeScore a, CodeScore b)
{
    return a.black == b.black && a.grey == b.grey;
}
