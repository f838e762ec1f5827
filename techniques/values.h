/* The numbers that the templates read. Each row is a uniform, `vec4 oit_NAME`, and its four lanes.
 *
 * C, GLSL and oit.json all use these names. A template writes `oit_view.reversed`, and the build
 * turns that into `oit_view.w`. A lane does nothing while it is zero, unless it says otherwise. */
#ifndef OIT_VALUES_H
#define OIT_VALUES_H

/* clang-format off */
#define OIT_PASS_VALUES(VALUE) \
    /* The camera: distance for each unit of clip w (0: orthographic); the far distance if depth is \
     * logarithmic; whether the host's target clamps to 0..1; whether depth is reversed. */ \
    VALUE(view, distance_per_w, logarithmic_far, clamps_color, reversed) \
    /* distance = (top_slope * depth + top_base) / (bottom_slope * depth + bottom_base). Required. */ \
    VALUE(unproject, top_slope, top_base, bottom_slope, bottom_base) \
    /* Nearness (see place.glsl) is per_depth * window depth + base, and per_w / clip w (0: \
     * orthographic). Each step of its bits is place_per_bit. Required. */ \
    VALUE(nearness, per_depth, base, per_w, place_per_bit) \
    /* How far those two may differ by rounding alone (1 or more: window depth is not read); the share \
     * of their slope by which GL moves layers forward; and how far apart two meshes of one plane may \
     * be, in places and as a share of their slope. Required. */ \
    VALUE(slack, nearness, nudge, tie_place, tie_slope) \
    /* The host's pixel = ours * (1 + extra) + (left, bottom). */ \
    VALUE(pixel, extra_width, extra_height, left, bottom) \
    /* For vertices: points are drawn 1 + shrink times smaller; whether clip z runs from 0 to w. */ \
    VALUE(point, shrink, zero_to_one, spare1, spare2) \
    /* The weight curve of `weighted`. Required. */ \
    VALUE(curve, scale, per_near, per_far, spare) \
    VALUE(curveLimits, min, max, spare1, spare2) \
    /* With OIT_CLIP: whether there is a front; 1 for a back, and 2 if only what it marks is kept; \
     * the oit_face_part that is drawn; and the keys that marks tell apart. */ \
    VALUE(clip, has_front, has_back, part, keys) \
    /* By how many pixels' slope a fragment may differ from each mark and still be level with it. \
     * Whether the layers in view differ in order. What is added to the host's depth when it is \
     * spread. */ \
    VALUE(mark, front_reach, back_reach, ordered, spread) \
    /* The oit_channel whose cover tinted layers give; whether a screen gives its light negated; how \
     * far beyond 1 a layer may pass light; whether the host is a see-through canvas. */ \
    VALUE(round, channel, negated, most_gain, see_through) \
    /* What an oblique near plane adds to window depth at a pixel. */ \
    VALUE(oblique, per_x, per_y, base, spare) \
    /* The uv of the first and last texel centres of the scene's copy. */ \
    VALUE(sceneBounds, left, bottom, right, top) \
    /* Behind how much nothing shows. Whether a buffer that may hold light has its four channels. */ \
    VALUE(size, hiding_thickness, spare2, has_light, spare3) \
    /* The size in uv of a texel of the technique's arrays. Required. */ \
    VALUE(texel, width, height, spare1, spare2) \
    /* At half resolution: the texel = the host's pixel * (across, up) + (left, bottom). */ \
    VALUE(halving, across, up, left, bottom) \
    /* The viewport in uv: its size less 1, and its corner. */ \
    VALUE(viewport, extra_width, extra_height, left, bottom) \
    /* The size of the host's framebuffer, for shaders whose origin is the upper left. */ \
    VALUE(window, width, height, spare1, spare2) \
    /* The centres of the first and last texels that were drawn at half resolution, or that hold \
     * marks of faces; and of the first and last pixels of depth that were copied. */ \
    VALUE(region, left, bottom, right, top) \
    VALUE(sceneRegion, left, bottom, right, top)

#define OIT_DRAW_VALUES(VALUE) \
    /* The alpha test (0: as compiled; negative: none); the alpha from which the first pass drew the \
     * fragment as solid; whether a cutout's alpha becomes its coverage; whether its light is \
     * negated, for a blend state that subtracts. */ \
    VALUE(alpha, cutoff, solid, to_coverage, negated) \
    /* The draw's rank among the orders in view; the nearness that its polygon offset adds, as a \
     * share of its slope and outright; the colour that it leaves beside its marks. */ \
    VALUE(order, rank, offset_slope, offset, owner) \
    /* Whether the draw leaves out its side effects. The location of the further output that stands \
     * in for the first, and the first's alpha from which the solid pass has written it. \
     * Whether its attachment takes premultiplied (1) or straight (-1) colour, whatever the \
     * material says. */ \
    VALUE(role, silent, attachment, solid, premultiplies)
/* clang-format on */

#define OIT_VALUE_MEMBER(name, x, y, z, w)                                                         \
    struct {                                                                                       \
        float x, y, z, w;                                                                          \
    } name; /* NOLINT(bugprone-macro-parentheses): a declarator */

typedef struct oit_pass_values {
    OIT_PASS_VALUES(OIT_VALUE_MEMBER)
} oit_pass_values;

typedef struct oit_draw_values {
    OIT_DRAW_VALUES(OIT_VALUE_MEMBER)
} oit_draw_values;

/* With several samples, a face may cover some of a pixel but not its centre, and so have no mark.
 */
typedef enum oit_face_part { OIT_WHOLE_FACES, OIT_MARKED_FACES, OIT_SLIVERS } oit_face_part;

/* The densest channel is the one that a layer changes most. */
typedef enum oit_channel {
    OIT_MEAN_CHANNEL,
    OIT_RED,
    OIT_GREEN,
    OIT_BLUE,
    OIT_DENSEST_CHANNEL
} oit_channel;

enum {
    OIT_PASS_VALUE_COUNT = sizeof(oit_pass_values) / sizeof(float[4]),
    OIT_DRAW_VALUE_COUNT = sizeof(oit_draw_values) / sizeof(float[4]),
    OIT_RANKS = 128, /* that a mark has room for; see place.glsl */
};

#endif
