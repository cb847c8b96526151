#include "client/bot/ladder/glicko.h"

#include <math.h>

#define SCALE 173.7178
/* How fast the volatility may change. */
#define TAU 0.5
#define TOLERANCE 0.000001

/* The names follow the paper's symbols. */
typedef struct {
    double phi;
    double v;
    double delta;
    double a; /* the logarithm of the old volatility's square */
} Period;

static double square(double x)
{
    return x * x;
}

static double f(const Period *period, double x)
{
    double spread = square(period->phi) + period->v + exp(x);
    return exp(x) * (square(period->delta) - spread) / (2 * square(spread)) -
           (x - period->a) / square(TAU);
}

static double far_bracket(const Period *period)
{
    double excess = square(period->delta) - square(period->phi) - period->v;
    if (excess > 0)
        return log(excess);
    int k = 1;
    while (f(period, period->a - k * TAU) < 0)
        k++;
    return period->a - k * TAU;
}

/* The root of f, by the Illinois method. */
static double next_volatility(const Period *period)
{
    double a = period->a;
    double b = far_bracket(period);
    double f_a = f(period, a);
    double f_b = f(period, b);
    while (fabs(b - a) > TOLERANCE) {
        double c = a + (a - b) * f_a / (f_b - f_a);
        double f_c = f(period, c);
        if (f_c * f_b <= 0) {
            a = b;
            f_a = f_b;
        } else {
            f_a /= 2;
        }
        b = c;
        f_b = f_c;
    }
    return exp(a / 2);
}

Rating glicko_rate(Rating player, const RatedGame *games, guint count)
{
    double information = 0;
    double surprise = 0;
    for (guint i = 0; i < count; i++) {
        const Rating *opponent = &games[i].opponent;
        double g = 1 / sqrt(1 + 3 * square(opponent->deviation / SCALE / G_PI));
        double expected = 1 / (1 + exp(-g * (player.rating - opponent->rating) / SCALE));
        information += square(g) * expected * (1 - expected);
        surprise += g * (games[i].score - expected);
    }
    Period period = {.phi = player.deviation / SCALE,
                     .v = 1 / information,
                     .delta = surprise / information,
                     .a = log(square(player.volatility))};
    double volatility = next_volatility(&period);
    double phi = 1 / sqrt(1 / (square(period.phi) + square(volatility)) + information);
    return (Rating){.rating = player.rating + SCALE * square(phi) * surprise,
                    .deviation = SCALE * phi,
                    .volatility = volatility};
}

Rating glicko_rest(Rating player, double periods)
{
    double grown = sqrt(square(player.deviation) + periods * square(SCALE * player.volatility));
    player.deviation = MIN(grown, RATING_NEW.deviation);
    return player;
}
