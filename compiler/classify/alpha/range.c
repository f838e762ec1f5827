#include "classify/alpha/range.h"

#include <float.h>
#include <math.h>
#include <string.h>

Range range_between(float low, float high)
{
    return (Range){.spans = {{low, high}}, .count = low <= high};
}

Range range_point(float value)
{
    return isnan(value) ? range_anything() : range_between(value, value);
}

Range range_anything(void)
{
    return (Range){.spans = {{-INFINITY, INFINITY}}, .count = 1, .nan = true};
}

Range range_finite(void)
{
    return range_between(-FLT_MAX, FLT_MAX);
}

Range range_boolean(bool can_be_false, bool can_be_true)
{
    return range_integers(can_be_false ? 0 : 1, can_be_true ? 1 : 0);
}

Range range_integers(double low, double high)
{
    if (!(high - low < RANGE_SPANS))
        return range_between((float)low, (float)high);
    Range range = {0};
    for (int i = 0; low + i <= high && i < RANGE_SPANS; i++)
        range_include(&range, (float)(low + i), (float)(low + i));
    return range;
}

static void close_smallest_gap(Span *spans, int count)
{
    int best = 0;
    for (int i = 1; i + 1 < count; i++)
        if (spans[i + 1].low - spans[i].high < spans[best + 1].low - spans[best].high)
            best = i;
    spans[best + 1].low = spans[best].low;
    memmove(&spans[best], &spans[best + 1], (size_t)(count - best - 1) * sizeof *spans);
}

void range_include(Range *range, float low, float high)
{
    if (!(low <= high))
        return;
    Span spans[RANGE_SPANS + 1];
    int count = 0, i = 0;
    for (; i < range->count && range->spans[i].high < low; i++)
        spans[count++] = range->spans[i];
    for (; i < range->count && range->spans[i].low <= high; i++) {
        low = range->spans[i].low < low ? range->spans[i].low : low;
        high = range->spans[i].high > high ? range->spans[i].high : high;
    }
    spans[count++] = (Span){low, high};
    for (; i < range->count; i++)
        spans[count++] = range->spans[i];
    if (count > RANGE_SPANS)
        close_smallest_gap(spans, count--);
    for (i = 0; i < count; i++)
        range->spans[i] = spans[i];
    range->count = (unsigned char)count;
}

Range range_join(Range a, const Range *b)
{
    for (int i = 0; i < b->count; i++)
        range_include(&a, b->spans[i].low, b->spans[i].high);
    a.nan |= b->nan;
    return a;
}

Range range_meet(const Range *a, const Range *b)
{
    Range result = {.nan = a->nan && b->nan};
    for (int i = 0; i < a->count; i++)
        for (int j = 0; j < b->count; j++)
            range_include(&result, fmaxf(a->spans[i].low, b->spans[j].low),
                          fminf(a->spans[i].high, b->spans[j].high));
    return result;
}

float range_low(const Range *range)
{
    return range->count ? range->spans[0].low : INFINITY;
}

float range_high(const Range *range)
{
    return range->count ? range->spans[range->count - 1].high : -INFINITY;
}

bool range_is_empty(const Range *range)
{
    return range->count == 0 && !range->nan;
}

bool range_is_point(const Range *range)
{
    return !range->nan && range_low(range) == range_high(range);
}

static bool holds_span(const Range *range, Span span)
{
    for (int i = 0; i < range->count; i++)
        if (range->spans[i].low <= span.low && span.high <= range->spans[i].high)
            return true;
    return false;
}

bool range_holds(const Range *range, float value)
{
    return holds_span(range, (Span){value, value});
}

bool range_covers(const Range *outer, const Range *inner)
{
    for (int i = 0; i < inner->count; i++)
        if (!holds_span(outer, inner->spans[i]))
            return false;
    return outer->nan || !inner->nan;
}

bool range_can_be_true(const Range *range)
{
    return range->nan || range_low(range) < 0 || range_high(range) > 0;
}

bool range_can_be_false(const Range *range)
{
    return range->nan || range_holds(range, 0);
}
