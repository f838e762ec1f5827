/* Turns the frame's projection and size into the values that the templates read. */
#include "plan/plan.h"

#include <stdint.h>
#include <string.h>

enum { BITS_OF_ONE = 0x3f800000 };

/* Where a column-major projection holds what makes clip z and w from the eye's x, y, z and 1. */
enum { Z_BY_X = 2, Z_BY_Y = 6, Z_BY_Z = 10, W_BY_Z = 11, Z_BASE = 14, W_BASE = 15 };

/* distance = (top_slope * depth + top_base) / (bottom_slope * depth + bottom_base) */
typedef struct unprojection {
    double top_slope, top_base, bottom_slope, bottom_base;
} unprojection;

typedef struct distance_range {
    double nearest, farthest;
} distance_range;

static float or_default(float value, float fallback)
{
    return value != 0 ? value : fallback;
}

static float at_least(float value, float least)
{
    return value > least ? value : least;
}

static float at_most(float value, float most)
{
    return value < most ? value : most;
}

static unprojection unproject(const oit_frame *frame)
{
    const float *matrix = frame->projection;
    double scale = frame->zero_to_one ? 1 : 2, shift = frame->zero_to_one ? 0 : -1;
    /* That gives the eye's z, which runs against the view direction in a right-handed space. */
    double sign = matrix[W_BY_Z] > 0 ? 1 : -1;
    return (unprojection){-sign * scale * matrix[W_BASE],
                          sign * (matrix[Z_BASE] - shift * matrix[W_BASE]), scale * matrix[W_BY_Z],
                          shift * matrix[W_BY_Z] - matrix[Z_BY_Z]};
}

/* The same distances, for a depth that runs from `start` over `length`. */
static unprojection stretched(unprojection map, double start, double length)
{
    return (unprojection){map.top_slope / length, map.top_base - map.top_slope * start / length,
                          map.bottom_slope / length,
                          map.bottom_base - map.bottom_slope * start / length};
}

/* What glDepthRange adds to window depth for each unit of the projection's. */
static float depth_length(const oit_plan *plan)
{
    const float *range = plan->host.depth_range;
    return range[0] == range[1] || plan->frame.logarithmic_far > 0 ? 1 : range[1] - range[0];
}

static distance_range read_perspective(oit_plan *plan, const unprojection *map)
{
    const float *matrix = plan->frame.projection;
    bool logarithmic = plan->frame.logarithmic_far > 0;
    double nearness_at_0 = map->bottom_base / map->top_base;
    double nearness_at_1 =
        (map->bottom_slope + map->bottom_base) / (map->top_slope + map->top_base);
    plan->reversed = !logarithmic && nearness_at_0 < nearness_at_1;
    plan->values.view.distance_per_w = 1 / (matrix[W_BY_Z] < 0 ? -matrix[W_BY_Z] : matrix[W_BY_Z]);
    plan->values.view.logarithmic_far = plan->frame.logarithmic_far;
    double nearest = 1 / (plan->reversed ? nearness_at_1 : nearness_at_0);
    double near_over_far = nearest * (plan->reversed ? nearness_at_0 : nearness_at_1);
    /* An oblique near plane, as mirrors use, leaves no range in the matrix. */
    if (matrix[Z_BY_X] != 0 || matrix[Z_BY_Y] != 0 || !(nearest > 0))
        return (distance_range){0x1p-12, 0x1p20};
    plan->reads_depth = !logarithmic;
    /* The far plane may be infinite, and a float matrix gives it only roughly. */
    return (distance_range){nearest,
                            nearest * (near_over_far > 0x1p-31 ? 2 / near_over_far : 0x1p32)};
}

/* An orthographic matrix is the same for reversed depth as for a left-handed space, so the depth
 * function decides. */
static distance_range read_orthographic(oit_plan *plan, unprojection *map)
{
    double slope = map->top_slope / map->bottom_base, start = map->top_base / map->bottom_base;
    plan->reversed = plan->host.nearer ? plan->host.nearer == OIT_NEARER_IS_GREATER : slope < 0;
    double sign = (slope < 0) == plan->reversed ? 1 : -1;
    plan->reads_depth = true;
    *map = (unprojection){sign * slope, sign * start, 0, 1};
    double at_0 = map->top_base, at_1 = map->top_slope + map->top_base;
    return plan->reversed ? (distance_range){at_1, at_0} : (distance_range){at_0, at_1};
}

/* Nearness falls from 1 to 1/2 across an orthographic range. */
static void set_nearness(oit_plan *plan, const unprojection *map, distance_range range,
                         bool perspective)
{
    oit_pass_values *values = &plan->values;
    double per_distance = -0.5 / (range.farthest - range.nearest);
    double per_depth = perspective ? range.nearest * map->bottom_slope / map->top_base
                                   : per_distance * map->top_slope;
    double base = perspective ? range.nearest * map->bottom_base / map->top_base
                              : 1 + per_distance * (map->top_base - range.nearest);
    values->nearness.per_depth = (float)per_depth;
    values->nearness.base = (float)base;
    if (perspective)
        values->nearness.per_w = (float)(range.nearest / values->view.distance_per_w);
}

static void set_keys(oit_plan *plan, distance_range range, bool perspective)
{
    oit_pass_values *values = &plan->values;
    float end = perspective ? (float)(range.nearest / range.farthest) : 0.5f;
    int32_t end_bits;
    memcpy(&end_bits, &end, sizeof end_bits);
    float bits = at_least((float)(BITS_OF_ONE - end_bits), 4 * oit_tuning.bits_per_key);
    float keys = perspective ? bits / oit_tuning.bits_per_key : oit_tuning.most_keys;
    values->nearness.place_per_bit = 1 / bits;
    values->clip.keys = (float)(int)at_most(keys, oit_tuning.most_keys);
    values->slack.tie_place = at_least(oit_tuning.keys_per_tie / keys, oit_tuning.least_tie);
    /* Each of two meshes may be snapped by half a step along both axes. */
    values->slack.tie_slope = 2 / (float)(1 << plan->abilities->subpixel_bits);
}

static void read_projection(oit_plan *plan)
{
    static const unprojection depth_itself = {1, 0, 0, 1};
    const float *matrix = plan->frame.projection;
    bool perspective = matrix && matrix[W_BY_Z] != 0;
    unprojection map = matrix ? unproject(&plan->frame) : depth_itself;
    if (!perspective && (map.top_slope == 0 || map.bottom_base == 0))
        map = depth_itself;
    float length = depth_length(plan);
    if (length < 0)
        map = stretched(map, 1, -1);
    distance_range range =
        perspective ? read_perspective(plan, &map) : read_orthographic(plan, &map);
    set_nearness(plan, &map, range, perspective);
    set_keys(plan, range, perspective);
    /* Places span all of window depth, since a draw may have a depth range of its own. */
    if (length != 1)
        map = stretched(map, plan->host.depth_range[length < 0], length < 0 ? -length : length);
    plan->values.unproject.top_slope = (float)map.top_slope;
    plan->values.unproject.top_base = (float)map.top_base;
    plan->values.unproject.bottom_slope = (float)map.bottom_slope;
    plan->values.unproject.bottom_base = (float)map.bottom_base;
    plan->values.view.reversed = plan->reversed;
    plan->values.point.zero_to_one = plan->frame.zero_to_one;
}

/* An oblique near plane adds the eye's x and y to clip z. Over w, those follow from the pixel. */
static void read_tilt(oit_plan *plan)
{
    enum { X_BY_X = 0, Y_BY_Y = 5, X_BY_Z = 8, X_BASE = 12 };
    const float *matrix = plan->frame.projection;
    const oit_box *viewport = &plan->host.viewport;
    if (!matrix || plan->frame.logarithmic_far > 0)
        return;
    for (int up = 0; up < 2; up++) {
        float tilt = matrix[up ? Z_BY_Y : Z_BY_X] * (plan->frame.zero_to_one ? 1 : 0.5f) *
                     depth_length(plan);
        if (tilt == 0)
            continue;
        tilt /= matrix[up ? Y_BY_Y : X_BY_X];
        float centre =
            matrix[W_BY_Z] != 0 ? matrix[X_BY_Z + up] / matrix[W_BY_Z] : matrix[X_BASE + up];
        float per_pixel = 2 * tilt / (float)(up ? viewport->height : viewport->width);
        *(up ? &plan->values.oblique.per_y : &plan->values.oblique.per_x) = per_pixel;
        plan->values.oblique.base -=
            per_pixel * (float)(up ? viewport->y : viewport->x) + tilt * (1 + centre);
    }
}

static void read_curve(oit_pass_values *values, const oit_frame *frame)
{
    const oit_curve *curve = &frame->curve;
    float unit = or_default(frame->metres_per_unit, 1);
    values->curve.scale = or_default(curve->scale, oit_tuning.curve_scale);
    values->curve.per_near = unit / or_default(curve->near_distance, oit_tuning.curve_near);
    values->curve.per_far = unit / or_default(curve->far_distance, oit_tuning.curve_far);
    values->curveLimits.min = or_default(curve->min, oit_tuning.curve_min);
    values->curveLimits.max = or_default(curve->max, oit_tuning.curve_max);
}

static void read_size(oit_plan *plan)
{
    oit_pass_values *values = &plan->values;
    const oit_box *viewport = &plan->host.viewport;
    values->window.width = (float)plan->frame.width;
    values->window.height = (float)plan->frame.height;
    float per_width = 1 / values->window.width, per_height = 1 / values->window.height;
    values->viewport.extra_width = (float)viewport->width * per_width - 1;
    values->viewport.extra_height = (float)viewport->height * per_height - 1;
    values->viewport.left = (float)viewport->x * per_width;
    values->viewport.bottom = (float)viewport->y * per_height;
    oit_centres_of(&plan->visible, per_width, per_height, &values->sceneBounds);
}

OIT_INTERNAL void oit_read_camera(oit_plan *plan)
{
    read_projection(plan);
    read_tilt(plan);
    read_curve(&plan->values, &plan->frame);
    read_size(plan);
}
