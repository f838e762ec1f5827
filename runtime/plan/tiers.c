/* Follows frame times down and up the tiers. */
#include "plan/plan.h"

OIT_INTERNAL oit_technique oit_best_tier(unsigned techniques)
{
    oit_technique best = oit_first_of(techniques, OIT_SLICED);
    for (int other = OIT_MOST_TECHNIQUES; best == OIT_SORTED && other > OIT_AUTOMATIC; other--)
        if (techniques & OIT_BIT(other))
            best = (oit_technique)other;
    return best;
}

static oit_technique tier_below(unsigned techniques, oit_technique tier)
{
    return oit_first_of(techniques, oit_row_of(tier)->fallback);
}

/* The tier itself if it is the best. */
static oit_technique tier_above(unsigned techniques, oit_technique tier)
{
    oit_technique above = oit_best_tier(techniques);
    while (above != tier && above != OIT_SORTED && tier_below(techniques, above) != tier)
        above = tier_below(techniques, above);
    return above;
}

static float limit_of(const float *slow_ms, oit_technique tier)
{
    bool given = tier < OIT_TECHNIQUE_COUNT && tier != OIT_SORTED && slow_ms[tier] != 0;
    return given ? slow_ms[tier] : oit_row_of(tier)->slow_ms;
}

OIT_INTERNAL oit_technique oit_follow_frame_time(oit_governor *governor, unsigned techniques,
                                                 const float *slow_ms, oit_technique tier,
                                                 float frame_ms)
{
    oit_technique above = tier_above(techniques, tier);
    float limit = limit_of(slow_ms, tier);
    bool slow = limit > 0 && frame_ms > limit;
    bool fast =
        above != tier && 100 * frame_ms < (float)OIT_FAST_PERCENT * limit_of(slow_ms, above);
    governor->slow += slow ? 1 : -(governor->slow > 0);
    governor->fast = fast ? governor->fast + 1 : governor->fast * 7 / 8;
    governor->probation -= governor->probation > 0;
    if (governor->slow >= OIT_SLOW_FRAMES) {
        /* A step up that did not hold doubles the next wait, so the picture does not flicker. */
        int wait = governor->probation ? 2 * governor->wait : OIT_FAST_FRAMES;
        *governor =
            (oit_governor){.wait = wait < OIT_MOST_FAST_FRAMES ? wait : OIT_MOST_FAST_FRAMES};
        return tier_below(techniques, tier);
    }
    if (!fast || governor->fast < governor->wait)
        return tier;
    *governor = (oit_governor){.wait = governor->wait, .probation = 2 * OIT_FAST_FRAMES};
    return above;
}
