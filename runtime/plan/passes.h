/* What the planner and a back end say to each other. The back end describes the host's target and
 * runs passes; a pass holds every decision, so that running it needs none. */
#ifndef OIT_PASSES_H
#define OIT_PASSES_H

#include "common/common.h"

typedef struct oit_box {
    int x, y, width, height;
} oit_box;

/* As glPolygonOffset takes it. */
typedef struct oit_offset {
    float factor, units;
} oit_offset;

/* ---- From the back end ---- */

typedef enum oit_nearer {
    OIT_NEARER_UNKNOWN,
    OIT_NEARER_IS_LESS,
    OIT_NEARER_IS_GREATER
} oit_nearer;

enum { OIT_MOST_ATTACHMENTS = 8, OIT_ALL_CHANNELS = 15 };

/* What the host's state says of one of its draw buffers. */
typedef struct oit_attachment_use {
    oit_blend blend;
    unsigned char masked; /* bits, from red */
    bool takes_layers;    /* it is blended, and not wholly masked */
} oit_attachment_use;

/* The host's state when a frame begins. */
typedef struct oit_host_state {
    oit_box viewport, scissor;
    oit_offset offset;
    oit_nearer nearer;    /* as its depth function has it */
    float depth_range[2]; /* as glDepthRange takes it; two of the same stand for 0 and 1 */
    bool scissors, stencils, writes_stencil;
    /* It has a logic op, or what one fragment writes to the stencil decides on the next. */
    bool needs_plain_blending;
    bool forces_alpha;                                    /* to 1, where there are samples */
    oit_attachment_use attachments[OIT_MOST_ATTACHMENTS]; /* of a lone one, only `masked` */
} oit_host_state;

/* How the passes into our own targets come by the host's depth. */
typedef enum oit_depth_way {
    OIT_DEPTH_NONE, /* there is none to test */
    OIT_DEPTH_ATTACHED,
    OIT_DEPTH_COPIED,
    OIT_DEPTH_RESOLVED,    /* copied from several samples */
    OIT_DEPTH_FROM_WINDOW, /* copied from the default framebuffer */
    OIT_DEPTH_LOST         /* it cannot be had */
} oit_depth_way;

typedef struct oit_host_target {
    int depth_bits;
    int samples; /* 0 for one */
    bool float_depth, clamps_color, has_alpha, full_floats;
    bool attachable;       /* its depth is a whole image */
    bool depth_is_texture; /* so a material might be reading it */
    bool layered;          /* each draw goes to layers of its own choice */
    bool loses_depth;      /* once another framebuffer is bound */
} oit_host_target;

/* What a back end has found that it cannot do for one kind of target. */
typedef struct oit_refusals {
    unsigned techniques; /* bits of those whose images do not fit in memory */
    int sample_halvings; /* how often twins were refused */
    bool depth_copies, color_copies;
} oit_refusals;

/* ---- To the back end ---- */

typedef enum oit_storage {
    OIT_HALF_FLOATS,
    OIT_FULL_FLOATS,
    OIT_BYTES,
    OIT_FLOAT_DEPTH,
    OIT_AS_HOST_COLOR,
    OIT_AS_HOST_DEPTH
} oit_storage;

/* A buffer, as this frame has it. */
typedef struct oit_image_plan {
    const oit_buffer_row *buffer; /* NULL: none */
    int width, height;
    unsigned char storage, channels;
    unsigned char samples; /* makes it the buffer's twin, which can only be drawn to and averaged */
} oit_image_plan;

typedef enum oit_depth_test {
    OIT_TEST_NOTHING,
    OIT_TEST_ALWAYS,
    OIT_TEST_LESS,
    OIT_TEST_LESS_OR_EQUAL,
    OIT_TEST_GREATER_OR_EQUAL
} oit_depth_test;

typedef enum oit_stencil_use {
    OIT_STENCIL_IGNORED,
    OIT_STENCIL_TESTED, /* for a copy: it is copied too */
    OIT_STENCIL_AS_HOST /* tested and written */
} oit_stencil_use;

/* Where each image stands in oit_pass_plan.images. */
enum {
    OIT_FIRST_TARGET = 0,                     /* none: the host's framebuffer */
    OIT_TESTED_DEPTH = OIT_MOST_DRAWN,        /* the copy that is attached beside the targets */
    OIT_FIRST_SWAPPED = OIT_TESTED_DEPTH + 1, /* two that trade their contents afterwards */
    OIT_FIRST_READ = OIT_FIRST_SWAPPED + 2,   /* from the last texture unit down */
    OIT_PASS_IMAGES = OIT_FIRST_READ + OIT_MOST_READS + 2
};

typedef struct oit_pass_plan {
    const oit_step *step; /* its program, classes and clear hold as they are */
    const oit_blending_row *blending;
    const oit_buffer_row *beyond; /* what oit_beyond stands for */
    unsigned char depth_test, stencil;
    unsigned char materials; /* kinds, such as OIT_ORDINARY */
    unsigned char masked;    /* bits, from red: the channels that it leaves alone */
    unsigned char face;      /* that an OIT_STEP_ASKS asks about, from 1 for the nearest */
    unsigned char read_count;
    bool attaches_host_depth, writes_depth;
    bool clipped; /* draws the variants with OIT_CLIP, whose two marks are the last two reads */
    bool remainder;
    oit_offset nudge;
    oit_box viewport, scissor; /* a copy takes what the scissor holds */
    oit_image_plan images[OIT_PASS_IMAGES];
} oit_pass_plan;

#endif
