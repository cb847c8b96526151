/* A guess splits the possible secrets into parts, one for each answer. All guesses are ranked by an
 * estimate from the sizes of their parts. The best few are then played out against every secret,
 * following the estimate from there on, and the one that really needs the fewest guesses wins. */
#include "plugin/games/mastermind/rules/solver.h"

#include <math.h>
#include <string.h>

#include "plugin/games/mastermind/rules/symmetry.h"

/* An answer is numbered black * ANSWER_STRIDE + black + grey. */
#define ANSWER_STRIDE (CODE_PEGS + 1)
#define ANSWERS (ANSWER_STRIDE * ANSWER_STRIDE)
#define WINNING_ANSWER (ANSWERS - 1)
/* A mix is the colours of a code without their order: 12 choose 5 of them. */
#define MIXES 792
/* Estimates are whole numbers of this fraction of a guess. */
#define UNIT 1024
/* What it costs, in guesses, to find one secret later than wanted. */
#define LATE_PENALTY 50
/* Taking up a guess is about as much work as scoring it against this many codes. */
#define WORK_PER_GUESS 8

typedef struct {
    guint8 black[CODE_COUNT];    /* times ANSWER_STRIDE, by the XOR of two codes */
    guint16 mix[CODE_COUNT];     /* by code */
    guint8 common[MIXES][MIXES]; /* black + grey */
    int growth[CODE_COUNT];      /* what one more code adds to the estimate for a part this big */
} Tables;

typedef struct {
    const Code *codes;
    int count;
} Part;

typedef struct {
    Code guess;
    int estimate;
} Ranked;

typedef struct {
    Ranked best[SOLVER_MAX_BREADTH]; /* lowest estimate first */
    int count;
    int capacity;
    int enough; /* an estimate this low cannot be improved on */
} Shortlist;

typedef struct {
    const Tables *tables;
    gint64 work;
    Code guesses[CODE_COUNT];
    guint16 mixes[CODE_COUNT]; /* of the part being ranked */
} Search;

/* The guesses that good play needs for all `count` secrets together. One secret can be hit at once
 * and the rest with the second guess at best; the excess over that is a fitted curve. */
static int estimate_for(int count)
{
    if (count == 0)
        return 0;
    double excess = count > 2 ? 0.45 * log1p((count - 2) / 16.0) : 0;
    return (int)lround(UNIT * (2 * count - 1 + count * excess));
}

static void fill_mixes(Tables *tables)
{
    Code sorted[MIXES];
    int mixes = 0;
    for (int code = 0; code < CODE_COUNT; code++) {
        int pegs[CODE_PEGS];
        for (int place = 0; place < CODE_PEGS; place++) {
            int at = place;
            for (; at > 0 && pegs[at - 1] > code_peg((Code)code, place); at--)
                pegs[at] = pegs[at - 1];
            pegs[at] = code_peg((Code)code, place);
        }
        /* A sorted code is the lowest of its mix, so it is met first. */
        Code lowest = code_from_pegs(pegs);
        if (lowest == code) {
            tables->mix[code] = (guint16)mixes;
            sorted[mixes++] = lowest;
        }
        tables->mix[code] = tables->mix[lowest];
    }
    for (int a = 0; a < mixes; a++) {
        for (int b = 0; b <= a; b++) {
            CodeScore score = code_score(sorted[a], sorted[b]);
            tables->common[a][b] = tables->common[b][a] = (guint8)(score.black + score.grey);
        }
    }
}

static const Tables *get_tables(void)
{
    static Tables tables;
    static gsize filled;
    if (g_once_init_enter(&filled)) {
        for (int i = 0; i < CODE_COUNT; i++) {
            tables.black[i] = (guint8)(code_black((Code)i, 0) * ANSWER_STRIDE);
            tables.growth[i] = estimate_for(i + 1) - estimate_for(i);
        }
        fill_mixes(&tables);
        g_once_init_leave(&filled, 1);
    }
    return &tables;
}

static int answer_of(const Tables *tables, Code guess, Code secret)
{
    return tables->black[guess ^ secret] + tables->common[tables->mix[guess]][tables->mix[secret]];
}

/* The estimate for what is left after `guess`. Gives up once it cannot stay below `limit`. */
static int estimate_guess(Search *search, Part part, Code guess, int limit)
{
    const Tables *tables = search->tables;
    const guint8 *common = tables->common[tables->mix[guess]];
    guint16 sizes[ANSWERS] = {0};
    /* Every code but the guess itself adds at least UNIT, so that much is counted in advance. */
    int estimate = part.count * UNIT;
    int i = 0;
    for (; i < part.count && estimate - UNIT < limit; i++) {
        int answer = tables->black[guess ^ part.codes[i]] + common[search->mixes[i]];
        estimate += tables->growth[sizes[answer]++] - UNIT;
    }
    search->work += WORK_PER_GUESS + i;
    return i < part.count ? limit : estimate - sizes[WINNING_ANSWER] * UNIT;
}

static int entry_limit(const Shortlist *list)
{
    return list->count < list->capacity ? G_MAXINT : list->best[list->count - 1].estimate;
}

static void consider(Search *search, Part part, Code guess, Shortlist *list)
{
    int limit = entry_limit(list);
    int estimate = estimate_guess(search, part, guess, limit);
    if (estimate >= limit)
        return;
    for (int i = 0; i < list->count; i++) {
        if (list->best[i].guess == guess)
            return;
    }
    int at = list->count < list->capacity ? list->count++ : list->count - 1;
    for (; at > 0 && list->best[at - 1].estimate > estimate; at--)
        list->best[at] = list->best[at - 1];
    list->best[at] = (Ranked){guess, estimate};
}

static gboolean is_settled(const Shortlist *list)
{
    return list->count > 0 && list->best[0].estimate <= list->enough;
}

static void rank_guesses(Search *search, Part part, Shortlist *list)
{
    for (int i = 0; i < part.count; i++)
        search->mixes[i] = search->tables->mix[part.codes[i]];
    /* In a small part one of its own codes often tells all the others apart. */
    for (int i = 0; part.count < ANSWERS && i < part.count; i++)
        consider(search, part, part.codes[i], list);
    if (is_settled(list))
        return;
    int guesses = symmetry_distinct_guesses(part.codes, part.count, search->guesses);
    for (int i = 0; i < guesses && !is_settled(list); i++)
        consider(search, part, search->guesses[i], list);
}

/* Sorts the codes into `sorted` by their answer to `guess`; each part stays ascending. */
static void split(const Tables *tables, Part whole, Code guess, Code *sorted, Part parts[ANSWERS])
{
    int next[ANSWERS + 1] = {0};
    for (int i = 0; i < whole.count; i++)
        next[answer_of(tables, guess, whole.codes[i]) + 1]++;
    for (int answer = 0; answer < ANSWERS; answer++) {
        parts[answer] = (Part){sorted + next[answer], next[answer + 1]};
        next[answer + 1] += next[answer];
    }
    for (int i = 0; i < whole.count; i++)
        sorted[next[answer_of(tables, guess, whole.codes[i])]++] = whole.codes[i];
}

/* The guesses needed for all of `whole`, `guess` first. Gives up once that must reach `limit`. */
static int play_out(Search *search, Part whole, Code guess, int guesses_wanted, int limit)
{
    g_autofree Code *sorted = g_new(Code, whole.count);
    Part parts[ANSWERS];
    split(search->tables, whole, guess, sorted, parts);
    int total = whole.count;
    for (int answer = 0; answer < WINNING_ANSWER; answer++)
        total += MAX(2 * parts[answer].count - 1, 0);
    if (guesses_wanted == 1)
        total += LATE_PENALTY * (whole.count - parts[WINNING_ANSWER].count);
    for (int answer = 0; answer < WINNING_ANSWER && total < limit; answer++) {
        Part part = parts[answer];
        if (part.count < 2)
            continue;
        Shortlist list = {.capacity = 1, .enough = part.count * UNIT};
        rank_guesses(search, part, &list);
        total -= 2 * part.count - 1;
        total += play_out(search, part, list.best[0].guess, guesses_wanted - 1, limit - total);
    }
    return total;
}

static Code best_played_out(Search *search, Part part, const Shortlist *list, int guesses_wanted,
                            gint64 work_allowed)
{
    Code best = list->best[0].guess;
    int fewest = G_MAXINT;
    /* Comparing takes two play-outs, each of which scores a code against every guess about twice.
     */
    gint64 next_work = (gint64)part.count * CODE_COUNT * 4;
    for (int i = 0; i < list->count && search->work + next_work <= work_allowed; i++) {
        gint64 work_before = search->work;
        int total = play_out(search, part, list->best[i].guess, guesses_wanted, fewest);
        if (i == 0)
            next_work = search->work - work_before;
        if (total < fewest) {
            fewest = total;
            best = list->best[i].guess;
        }
    }
    return best;
}

Code solver_best_guess(const Code *codes, int count, int guesses_wanted, SolverEffort effort)
{
    if (count <= 2 || guesses_wanted <= 1)
        return codes[0];
    g_autofree Search *search = g_new0(Search, 1);
    search->tables = get_tables();
    Part part = {codes, count};
    /* A guess that may win but leaves two codes together is as good on average as one that cannot
     * win and tells all apart. It may take one guess longer, though. */
    Shortlist list = {.capacity = CLAMP(effort.breadth, 1, SOLVER_MAX_BREADTH),
                      .enough = (guesses_wanted > 2 ? count : count - 1) * UNIT};
    rank_guesses(search, part, &list);
    if (is_settled(&list))
        return list.best[0].guess;
    return best_played_out(search, part, &list, guesses_wanted, effort.work);
}
