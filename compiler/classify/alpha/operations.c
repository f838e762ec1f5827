#include "classify/alpha/operations.h"

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

/* Collects exact bounds, and rounds them outward to what a device can hold. */
typedef struct Result {
    Range range;
    bool narrow;
} Result;

static const float half_greatest = 65504, half_least = 0x1p-14f;

static float step_bits(float value, uint32_t add, uint32_t mask)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    bits = (bits + add) & mask;
    memcpy(&value, &bits, sizeof bits);
    return value;
}

/* Devices may flush denormals to zero, and overflow to infinity or stop short of it. */
static float round_size(double size, bool up, bool narrow)
{
    float greatest = narrow ? half_greatest : FLT_MAX, least = narrow ? half_least : FLT_MIN;
    if (size > greatest)
        return up ? INFINITY : greatest;
    if (size < least)
        return up && size > 0 ? least : 0;
    float rounded = (float)size;
    if (up ? rounded < size : rounded > size)
        rounded = step_bits(rounded, up ? 1 : UINT32_MAX, UINT32_MAX);
    uint32_t dropped = narrow ? 0x1FFF : 0;
    return step_bits(rounded, up ? dropped : 0, ~dropped);
}

static float round_bound(double value, bool up, bool narrow)
{
    return value < 0 ? -round_size(-value, !up, narrow) : round_size(value, up, narrow);
}

static void add_anything(Result *result)
{
    result->range = range_anything();
}

static void add_span(Result *result, double low, double high)
{
    if (isnan(low) || isnan(high))
        add_anything(result);
    else
        range_include(&result->range, round_bound(low, false, result->narrow),
                      round_bound(high, true, result->narrow));
}

static double last_place(const Result *result)
{
    return result->narrow ? 0x1p-10 : 0x1p-23;
}

/* For what devices only approximate, between the least and the greatest of `values`. */
static void add_hull(Result *result, const double *values, int count, double relative_error)
{
    double low = INFINITY, high = -INFINITY;
    for (int i = 0; i < count; i++) {
        if (isnan(values[i])) {
            add_anything(result);
            return;
        }
        low = values[i] < low ? values[i] : low;
        high = values[i] > high ? values[i] : high;
    }
    add_span(result, low * (1 - copysign(relative_error, low)),
             high * (1 + copysign(relative_error, high)));
}

/* A rising function that is exact where it gives 0 or 1, as those built on exp2 and log2 are. */
static void add_curve(Result *result, double low, double high)
{
    double error = result->narrow ? 0x1p-6 : 0x1p-12;
    add_span(result, low == 1 ? 1 : low * (1 - error), high == 1 ? 1 : high * (1 + error));
}

static void add_integers(Result *result, double low, double high)
{
    Range integers = range_integers(low, high);
    result->range = range_join(result->range, &integers);
}

static bool is_unbounded(Span span)
{
    return isinf(span.low) || isinf(span.high);
}

static bool holds_zero(Span span)
{
    return span.low <= 0 && span.high >= 0;
}

static double greatest_size(Span span)
{
    return -span.low > span.high ? -span.low : span.high;
}

static double least_size(Span span)
{
    if (holds_zero(span))
        return 0;
    return span.low > 0 ? span.low : -span.high;
}

static bool is_power_of_two(Span span)
{
    int exponent = 0;
    return span.low == span.high && fabsf(frexpf(span.low, &exponent)) == 0.5f;
}

/* Floats hold integers exactly up to 2^24; nothing is claimed beyond that. */
static void add_wrapped(Result *result, Span x, bool is_signed)
{
    float limit = result->narrow ? 0x1p15f : 0x1p24f, least = is_signed ? -limit : -1;
    if (x.low > least && x.high < limit)
        range_include(&result->range, x.low, x.high);
    else
        range_include(&result->range, is_signed ? -0x1p31f : 0, 0x1p32f);
}

static void add_fraction(Result *result, Span x)
{
    double whole = floorf(x.low);
    result->range.nan |= is_unbounded(x);
    if (whole == floorf(x.high) && !is_unbounded(x))
        add_span(result, x.low - whole, x.high - whole);
    else
        add_span(result, 0, 1);
}

static double smooth(double x)
{
    return x * x * (3 - 2 * x);
}

static void operate_on_one(Operation operation, Result *result, Span x)
{
    switch (operation) {
    case OPERATION_WRAP:
    case OPERATION_WRAP_UNSIGNED:
        add_wrapped(result, x, operation == OPERATION_WRAP);
        break;
    case OPERATION_NEGATE:
        range_include(&result->range, -x.high, -x.low);
        break;
    case OPERATION_ABSOLUTE:
        add_span(result, least_size(x), greatest_size(x));
        break;
    case OPERATION_SQUARE:
        add_span(result, least_size(x) * least_size(x), greatest_size(x) * greatest_size(x));
        break;
    case OPERATION_FLOOR:
        add_integers(result, floorf(x.low), floorf(x.high));
        break;
    case OPERATION_TRUNCATE:
        add_integers(result, truncf(x.low), truncf(x.high));
        break;
    case OPERATION_ROUND: /* a half may go either way */
        add_integers(result, ceil(x.low - 0.5), floor(x.high + 0.5));
        break;
    case OPERATION_FRACTION:
        add_fraction(result, x);
        break;
    case OPERATION_ROOT:
        add_curve(result, sqrtf(x.low), sqrtf(x.high));
        break;
    case OPERATION_EXP2:
        add_curve(result, exp2((double)x.low), exp2((double)x.high));
        break;
    case OPERATION_WAVE:
        result->range.nan |= is_unbounded(x);
        add_span(result, -1 - 0x1p-10, 1 + 0x1p-10);
        break;
    case OPERATION_SMOOTH:
        add_curve(result, smooth(x.low), smooth(x.high));
        break;
    default:
        add_span(result, x.low, x.high);
    }
}

/* A driver may regroup (a + b) - a into b, so a term that even a double loses must still show. */
static double sum_toward(double a, double b, double direction)
{
    double sum = a + b;
    return isinf(sum) || (sum - a == b && sum - b == a) ? sum : nextafter(sum, direction);
}

static double product(double a, double b)
{
    return a == 0 || b == 0 ? 0 : a * b;
}

static void add_quotient(Result *result, Span x, Span y)
{
    double corners[] = {(double)x.low / y.low, (double)x.low / y.high, (double)x.high / y.low,
                        (double)x.high / y.high};
    /* Division is a product with an approximate reciprocal, which a huge divisor flushes to 0. */
    add_hull(result, corners, 4, is_power_of_two(y) ? 0 : 4 * last_place(result));
    if (greatest_size(y) > 1 / (result->narrow ? half_least : FLT_MIN))
        add_span(result, 0, 0);
}

static void add_power(Result *result, Span x, Span y)
{
    if (x.low < 0 || (x.low == 0 && y.low <= 0) || is_unbounded(y)) {
        add_anything(result);
        return;
    }
    double corners[] = {pow((double)x.low, y.low), pow((double)x.low, y.high),
                        pow((double)x.high, y.low), pow((double)x.high, y.high)};
    result->range.nan |= isinf(x.high) && holds_zero(y);
    add_curve(result, fmin(fmin(corners[0], corners[1]), fmin(corners[2], corners[3])),
              fmax(fmax(corners[0], corners[1]), fmax(corners[2], corners[3])));
}

static void operate_on_two(Operation operation, Result *result, Span x, Span y)
{
    switch (operation) {
    case OPERATION_ADD:
        result->range.nan |= (x.high == INFINITY && y.low == -INFINITY) ||
                             (x.low == -INFINITY && y.high == INFINITY);
        add_span(result, sum_toward(x.low, y.low, -INFINITY), sum_toward(x.high, y.high, INFINITY));
        break;
    case OPERATION_MULTIPLY:
        result->range.nan |=
            (holds_zero(x) && is_unbounded(y)) || (holds_zero(y) && is_unbounded(x));
        add_hull(result,
                 (double[]){product(x.low, y.low), product(x.low, y.high), product(x.high, y.low),
                            product(x.high, y.high)},
                 4, 0);
        break;
    case OPERATION_DIVIDE:
        if (least_size(y) < (result->narrow ? half_least : FLT_MIN))
            add_anything(result);
        else
            add_quotient(result, x, y);
        break;
    case OPERATION_MINIMUM:
        add_span(result, fminf(x.low, y.low), fminf(x.high, y.high));
        break;
    default:
        add_power(result, x, y);
    }
}

static bool is_small_integer(Span span)
{
    return span.low == span.high && span.low == floorf(span.low) && fabsf(span.low) <= 16;
}

/* Devices compute x + (y - x) * t or x * (1 - t) + y * t. These are the cases where both are
 * exact. */
static bool mixes_exactly(Span x, Span y, Span t)
{
    bool at_an_end = t.low == t.high && (t.low == 0 || (t.low == 1 && greatest_size(x) == 0));
    return at_an_end || (is_small_integer(x) && is_small_integer(y) && is_small_integer(t));
}

static void add_mix(Result *result, Span x, Span y, Span t)
{
    /* A gradient between two solid colours is solid. Rounding could spoil that only for a share so
     * far outside 0..1 that the colour is lost too. */
    if (x.low == y.low && x.high == y.high && is_power_of_two(x)) {
        result->range.nan |= is_unbounded(t);
        add_span(result, x.low, x.high);
        return;
    }
    double size = (greatest_size(x) + greatest_size(y)) * (1 + greatest_size(t));
    if (!(size < (result->narrow ? half_greatest : FLT_MAX))) {
        add_anything(result);
        return;
    }
    double low = INFINITY, high = -INFINITY;
    for (int corner = 0; corner < 8; corner++) {
        double from = corner & 1 ? x.low : x.high, to = corner & 2 ? y.low : y.high;
        double share = corner & 4 ? t.low : t.high, value = from * (1 - share) + to * share;
        low = fmin(low, value);
        high = fmax(high, value);
    }
    double error = mixes_exactly(x, y, t) ? 0 : size * last_place(result);
    add_span(result, low - error, high + error);
}

/* Drivers turn !(a < b) into a >= b, so a comparison with NaN may go either way. */
static Range decide(Operation operation, const Range *a, const Range *b, const Range *c)
{
    bool nan = a->nan || b->nan;
    switch (operation) {
    case OPERATION_LESS:
        return range_boolean(nan || range_high(a) >= range_low(b),
                             nan || range_low(a) < range_high(b));
    case OPERATION_EQUAL: {
        bool can_meet = range_meet(a, b).count > 0;
        return range_boolean(!can_meet || !range_is_point(a) || !range_is_point(b),
                             nan || can_meet);
    }
    case OPERATION_NOT:
        return range_boolean(range_can_be_true(a), range_can_be_false(a));
    case OPERATION_AND:
        return range_boolean(range_can_be_false(a) || range_can_be_false(b),
                             range_can_be_true(a) && range_can_be_true(b));
    default:
        if (!range_can_be_true(a))
            return *c;
        return range_can_be_false(a) ? range_join(*b, c) : *b;
    }
}

/* NaN mostly gives NaN. What else it can give is added here. */
static void add_effects_of_nan(Operation operation, Result *result, const Range *a, const Range *b)
{
    result->range.nan = true;
    if (operation == OPERATION_MINIMUM) {
        result->range = a->nan ? range_join(result->range, b) : result->range;
        result->range = b->nan ? range_join(result->range, a) : result->range;
    } else if (operation == OPERATION_WRAP || operation == OPERATION_WRAP_UNSIGNED) {
        add_wrapped(result, (Span){-INFINITY, INFINITY}, operation == OPERATION_WRAP);
        result->range.nan = false;
    } else if (operation == OPERATION_POWER || operation == OPERATION_ROOT) {
        add_anything(result);
    }
}

Range operate(Operation operation, bool narrow, const Range *a, const Range *b, const Range *c)
{
    if (operation <= OPERATION_SELECT)
        return decide(operation, a, b, c);
    Result result = {.narrow = narrow};
    bool has_two = operation >= OPERATION_ADD, has_three = operation == OPERATION_MIX;
    for (int i = 0; i < a->count; i++) {
        if (!has_two)
            operate_on_one(operation, &result, a->spans[i]);
        for (int j = 0; has_two && j < b->count; j++) {
            if (!has_three)
                operate_on_two(operation, &result, a->spans[i], b->spans[j]);
            for (int k = 0; has_three && k < c->count; k++)
                add_mix(&result, a->spans[i], b->spans[j], c->spans[k]);
        }
    }
    if (a->nan || (has_two && b->nan) || (has_three && c->nan))
        add_effects_of_nan(operation, &result, a, b);
    return result.range;
}
