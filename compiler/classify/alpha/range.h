/* The values that one scalar of a shader can take: a few spans, and perhaps NaN. Booleans are 0
 * and 1. Every result is rounded outward, so it holds whatever a device may compute. */
#ifndef OITC_RANGE_H
#define OITC_RANGE_H

#include <stdbool.h>

enum { RANGE_SPANS = 4 };

typedef struct Span {
    float low, high;
} Span;

/* All zero is the empty range. */
typedef struct Range {
    Span spans[RANGE_SPANS]; /* apart, and rising */
    unsigned char count;
    bool nan;
} Range;

Range range_between(float low, float high);
Range range_point(float value);
Range range_anything(void);
Range range_finite(void);
Range range_boolean(bool can_be_false, bool can_be_true);

/* The integers from `low` to `high`, one by one where they are few. */
Range range_integers(double low, double high);

/* Adds a span; if there are too many, the closest two become one. */
void range_include(Range *range, float low, float high);
Range range_join(Range a, const Range *b);
Range range_meet(const Range *a, const Range *b);

/* These two leave NaN aside. A range with no span gives +infinity and -infinity. */
float range_low(const Range *range);
float range_high(const Range *range);

bool range_is_empty(const Range *range);
bool range_is_point(const Range *range);
bool range_holds(const Range *range, float value);
bool range_covers(const Range *outer, const Range *inner);
bool range_can_be_true(const Range *range);
bool range_can_be_false(const Range *range);

#endif
