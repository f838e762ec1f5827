/* What a technique is made of. Each folder beside this file holds one: a row of data, and its GLSL.
 *
 * A technique is a list of steps. A step draws the materials of some classes through an encoder,
 * which turns each fragment into what the step gathers, or it runs a screen over every pixel.
 * Steps write buffers, and later steps read them.
 *
 * The compiler reads the rows to know which variants to emit, the runtime's planner turns them into
 * passes, and oit.json carries them to hosts that are not C. Zero means "none" in every field. */
#ifndef OIT_MODEL_H
#define OIT_MODEL_H

#include "oit.h"
#include "values.h"

#include <stdint.h>

/* The single-file runtime defines both as static. */
#ifndef OIT_INTERNAL
#define OIT_INTERNAL
#define OIT_INTERNAL_DATA extern
#endif

#define OIT_BIT(index) (1u << (index))
#define OIT_LENGTH(array) ((int)(sizeof(array) / sizeof(array)[0]))

enum {
    OIT_MOST_TARGETS = 4, /* the draw buffers that GLES 3 promises */
    OIT_MOST_DRAWN = 2,   /* buffers in one step; an array takes a draw buffer for each layer */
    OIT_MOST_READS = 4,
    OIT_MOST_TEMPLATES = 6,
    OIT_MOST_GROUPS = 5,
    OIT_MOST_TECHNIQUES = 9,
    OIT_MOST_PROGRAMS = 64, /* of all techniques together, so that a set fits in oit_programs */
};

/* Sets of classes, as bits (1u << oit_class). */
enum {
    OIT_SOLID_CLASSES = OIT_BIT(OIT_CLASS_OPAQUE) | OIT_BIT(OIT_CLASS_CUTOUT),
    OIT_COVERING_CLASSES = OIT_BIT(OIT_CLASS_PREPASS) | OIT_BIT(OIT_CLASS_OIT),
    OIT_LAYER_CLASSES = OIT_COVERING_CLASSES | OIT_BIT(OIT_CLASS_ADDITIVE),
};

/* ---- Buffers ---- */

typedef enum oit_format {
    OIT_FORMAT_SUM,      /* half floats, else full floats */
    OIT_FORMAT_LONG_SUM, /* the same, but full where halves round down or the host is full */
    OIT_FORMAT_KEY,      /* full floats where they blend, else half floats */
    OIT_FORMAT_BYTE,
    OIT_FORMAT_PLACE,      /* a 32-bit float depth texture, which keeps the least that is written */
    OIT_FORMAT_HOST_COLOR, /* the same as the host's; only copies fill these two */
    OIT_FORMAT_HOST_DEPTH
} oit_format;

typedef struct oit_buffer_row {
    const char *sampler;     /* its name in the templates; without "oit_", its name anywhere else */
    unsigned char format;    /* oit_format */
    unsigned char channels;  /* 1, 2 or 4 */
    unsigned char layers;    /* makes it an array texture; a step draws to all of its layers */
    bool holds_light;        /* has 4 channels once some material has light beyond its cover */
    bool follows_resolution; /* is halved under a technique of half resolution */
} oit_buffer_row;

/* ---- Programs ---- */

/* An encoder or a screen. */
typedef struct oit_program_row {
    const char *name;
    const char *define;                          /* lines that come before the templates */
    const char *const *templates;                /* ends with NULL */
    const oit_buffer_row *reads[OIT_MOST_READS]; /* each takes a texture unit */
    bool es100;                                  /* GLSL ES 1.00 can express it */
    bool alpha_only; /* an encoder that reads no colour of a layer that is not tinted */
} oit_program_row;

#define OIT_TEMPLATES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* ---- Steps ---- */

/* The GL enums that blend states are made of. */
enum {
    OIT_ZERO = 0,
    OIT_ONE = 1,
    OIT_SRC_COLOR = 0x0300,
    OIT_ONE_MINUS_SRC_COLOR = 0x0301,
    OIT_SRC_ALPHA = 0x0302,
    OIT_ONE_MINUS_SRC_ALPHA = 0x0303,
    OIT_ONE_MINUS_DST_ALPHA = 0x0305,
    OIT_DST_COLOR = 0x0306,
    OIT_FUNC_ADD = 0x8006,
    OIT_MIN = 0x8007,
    OIT_MAX = 0x8008,
    OIT_FUNC_REVERSE_SUBTRACT = 0x800B,
};

typedef struct oit_blending_row {
    const char *name;
    oit_blend blend;
} oit_blending_row;

enum {
    OIT_STEP_CLEAR = 1 << 0,        /* its targets, to `clear_value` */
    OIT_STEP_WRITES_DEPTH = 1 << 1, /* into the host's depth */
    OIT_STEP_NO_COLOR = 1 << 2,
    OIT_STEP_BACK_TO_FRONT = 1 << 3,
    OIT_STEP_MANY_BUFFERS = 1 << 4, /* runs only where several draw buffers work */
    OIT_STEP_ONE_BUFFER = 1 << 5,   /* only where they do not */
    OIT_STEP_ORDERED = 1 << 6,      /* only where the layers in view differ in order */
    OIT_STEP_COPY = 1 << 7,         /* fills its target from the host's framebuffer */
    OIT_STEP_WITH_LIGHT = 1 << 8,   /* only once some material has light beyond its cover */
    /* On a multisampled host, layers are painted in; see common/paint.glsl. */
    OIT_STEP_PAINTED = 1 << 9,    /* only there */
    OIT_STEP_UNPAINTED = 1 << 10, /* only elsewhere */
    OIT_STEP_SAMPLED = 1 << 11, /* there, it draws into twins of its targets, which have samples */
    OIT_STEP_AVERAGE = 1 << 12, /* fills its target from its twin, if the frame has twins */
    OIT_STEP_ASKS = 1 << 13,    /* an occlusion query tells a later frame whether it drew */
    OIT_STEP_BY_RANK = 1 << 14, /* it is repeated for each rank, the highest first */
    OIT_STEP_HIDES = 1 << 15,   /* it saves time only, and runs as plan/hiding.c decides */
};

/* What a step in a round of peeling has besides. */
typedef struct oit_peeling {
    const oit_buffer_row *level_with; /* a draw keeps only the fragments that this buffer marks */
    const oit_buffer_row *swaps[2];   /* these trade their contents after the step */
} oit_peeling;

typedef struct oit_step {
    const char *name;
    const oit_program_row *program; /* an encoder if there are classes, else a screen */
    const oit_blending_row *blending;
    const oit_buffer_row *targets[OIT_MOST_DRAWN]; /* none: the host's framebuffer */
    const oit_buffer_row *source;                  /* read in place of the program's first buffer */
    const oit_peeling *peeling;
    float clear_value;
    unsigned char classes; /* bits (1u << oit_class) of the materials drawn */
    unsigned short flags;
} oit_step;

/* Steps that belong together, which another technique may borrow. */
typedef struct oit_group {
    const oit_step *steps;
    unsigned char count;
    bool peels;      /* repeats for each layer to peel; `behind` holds from the second on */
    bool one_sample; /* its steps run as they would on a host with one sample */
    /* Tinted layers make a technique run for each channel, but its first groups only once if they
     * have this. */
    bool for_all_channels;
    unsigned short flags;         /* that each of its steps has too */
    const oit_buffer_row *behind; /* keeps only the fragments behind this buffer's marks */
} oit_group;

/* Sets a group's `steps` and `count` from an array. */
#define OIT_STEPS(array) .steps = (array), .count = OIT_LENGTH(array)

/* ---- Techniques ---- */

/* What a device must advertise before the gate tries the technique on it. */
typedef struct oit_needs {
    unsigned char draw_buffers;
    bool float_targets;
    bool gles3;
} oit_needs;

/* What the gate's frames must show. */
typedef struct oit_probe {
    float red, blue; /* of oit_probe_pair, over black */
    float edge;      /* the red and the blue of oit_probe_edge */
    bool sums_haze;  /* the cover of oit_probe_haze tells whether its sums are precise enough */
} oit_probe;

typedef struct oit_technique_row {
    const char *name;
    oit_group first;                   /* drawn once, into the host's target */
    oit_group groups[OIT_MOST_GROUPS]; /* for each run; see plan/schedule.c */
    oit_needs needs;
    oit_probe probe;
    float slow_ms; /* makes it a tier: slower frames than this step down to `fallback` */
    oit_technique id;
    oit_technique fallback;  /* what a frame runs where this cannot */
    oit_technique builds_on; /* the technique whose steps it borrows */
    bool half_resolution;
    bool can_hide;    /* one of its own steps is OIT_STEP_HIDES */
    bool has_twins;   /* some of its steps are OIT_STEP_SAMPLED */
    bool averages;    /* it has no order, so additive light follows its resolve */
    bool orders_gain; /* it takes a negative cover: that of a filter which passes more than 1 */
} oit_technique_row;

/* For `half_resolution` and `can_hide`. The single file adds whether any of its rows has the flag,
 * so a runtime with few techniques is compiled without the code that only the others use. */
#ifndef OIT_HAS
#define OIT_HAS(row, flag) ((row)->flag)
#endif

/* The build makes this list from the folders. It ends with NULL. */
OIT_INTERNAL_DATA const oit_technique_row *const oit_techniques[OIT_MOST_TECHNIQUES + 1];

/* ---- catalog.c: questions about the rows ---- */

/* The programs of common/ come first in every catalog. */
enum {
    OIT_ENCODER_PLAIN,
    OIT_ENCODER_SOLID,
    OIT_ENCODER_DEPTH,
    OIT_ENCODER_BLEND,
    OIT_ENCODER_NEAREST,
    OIT_ENCODER_PAINT,
    OIT_ENCODER_COVER,
    OIT_ENCODER_FACE,
    OIT_SCREEN_WIDEN_ACROSS,
    OIT_SCREEN_WIDEN_UP,
    OIT_SCREEN_FILL,
    OIT_SCREEN_COUNT,
    OIT_SCREEN_GLOW,
    OIT_SCREEN_SPREAD,
    OIT_SCREEN_COPY,
    OIT_COMMON_PROGRAMS
};

/* A set of programs, as bits by their numbers in the catalog. */
typedef uint64_t oit_programs;
#define OIT_PROGRAM_BIT(number) ((oit_programs)1 << (number))

/* Numbers the programs of all techniques. */
typedef struct oit_catalog {
    const oit_program_row *programs[OIT_MOST_PROGRAMS];
    int count;
} oit_catalog;

/* NULL for a technique that this build does not have. */
OIT_INTERNAL const oit_technique_row *oit_row_of(oit_technique technique);

/* The first of `techniques`, as bits, that is `from` or follows from it by fallbacks. */
OIT_INTERNAL oit_technique oit_first_of(unsigned techniques, oit_technique from);

OIT_INTERNAL void oit_fill_catalog(oit_catalog *catalog);

/* The number of a program. One that is new to the catalog is added. */
OIT_INTERNAL int oit_program_number(oit_catalog *catalog, const oit_program_row *program);

/* Which programs oit_programs_in gives. */
typedef struct oit_program_filter {
    unsigned classes;       /* the encoders that draw these classes; with none, the screens */
    unsigned skipped_flags; /* but not those of steps with one of these */
} oit_program_filter;

/* The flags of the group's steps that keep them from running, where these flags keep others. */
OIT_INTERNAL unsigned oit_skipped_in(const oit_group *group, unsigned skipped_flags);

OIT_INTERNAL oit_programs oit_programs_in(oit_catalog *catalog, const oit_group *group,
                                          oit_program_filter filter);

/* What draws these classes into the host's target, under any technique
 * and outside frames. */
OIT_INTERNAL oit_programs oit_direct_programs(unsigned classes);

/* What draws these classes besides, in frames with tinted layers or separators. */
OIT_INTERNAL oit_programs oit_tint_programs(unsigned classes, bool separator);

/* The screens that work on the marks of faces. */
#define OIT_FACE_SCREENS                                                                           \
    (OIT_PROGRAM_BIT(OIT_SCREEN_WIDEN_ACROSS) | OIT_PROGRAM_BIT(OIT_SCREEN_WIDEN_UP) |             \
     OIT_PROGRAM_BIT(OIT_SCREEN_FILL) | OIT_PROGRAM_BIT(OIT_SCREEN_COUNT))

/* Bits (1u << oit_class): the classes that these shaders may be drawn as. */
OIT_INTERNAL unsigned oit_classes_of(const oit_shaders *shaders);

#endif
