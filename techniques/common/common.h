/* What every technique shares: the steps before and after its own, tint, refraction, the gate's
 * pictures, and the GLSL around each encoder and screen. */
#ifndef OIT_COMMON_H
#define OIT_COMMON_H

#include "model.h"

OIT_INTERNAL_DATA const oit_program_row oit_common_programs[OIT_COMMON_PROGRAMS];

OIT_INTERNAL_DATA const oit_blending_row oit_over, oit_add, oit_subtract;
OIT_INTERNAL_DATA const oit_blending_row oit_own_blending; /* stands for each material's */

OIT_INTERNAL_DATA const oit_buffer_row oit_picture;    /* what the `copy` screen reads */
OIT_INTERNAL_DATA const oit_buffer_row oit_depth;      /* the copy of the host's that layers test */
OIT_INTERNAL_DATA const oit_buffer_row oit_half_depth; /* and what they test at half resolution */
OIT_INTERNAL_DATA const oit_buffer_row oit_spread_depth; /* or in twins, with no depth to attach */
OIT_INTERNAL_DATA const oit_buffer_row oit_light;        /* a picture to paint from */
OIT_INTERNAL_DATA const oit_buffer_row oit_scene, oit_scene_depth; /* for oit_sceneColor */

OIT_INTERNAL_DATA const oit_step oit_solid_steps[1]; /* the usual `first` */
OIT_INTERNAL_DATA const oit_step oit_depth_step;     /* where depth is copied */
OIT_INTERNAL_DATA const oit_step oit_spread_step;    /* after that, for twins */
OIT_INTERNAL_DATA const oit_step oit_scene_steps[2]; /* for materials that read the scene */
OIT_INTERNAL_DATA const oit_step oit_stencil_step;   /* where the host's layers write the stencil */
OIT_INTERNAL_DATA const oit_step oit_direct_step;    /* after all else */

/* Draws the covering layers into a multisampled host, in the mean colour of a buffer. */
#define OIT_PAINT_STEP(buffer)                                                                     \
    {                                                                                              \
        .name = "paint", .program = &oit_common_programs[OIT_ENCODER_PAINT],                       \
        .blending = &oit_over, .source = (buffer), .classes = OIT_COVERING_CLASSES,                \
        .flags = OIT_STEP_PAINTED                                                                  \
    }

/* ---- Tint and refraction; see plan/schedule.c ---- */

/* Kinds of material, as bits. A separator that cannot refract counts as tinted. */
enum {
    OIT_ORDINARY = 1,
    OIT_TINTED = 2,
    OIT_SEPARATORS = 4,
    OIT_LAYERS = OIT_ORDINARY | OIT_TINTED,
    OIT_ALL_MATERIALS = OIT_LAYERS | OIT_SEPARATORS
};

/* Before the runs for each channel: the first draws all but the ordinary materials, then those. */
OIT_INTERNAL_DATA const oit_step oit_cover_steps[2];

enum { OIT_MOST_FACES = 3, OIT_FACE_STEPS = 3 };

OIT_INTERNAL_DATA const oit_buffer_row oit_face_marks[OIT_MOST_FACES]; /* the nearest first */
OIT_INTERNAL_DATA const oit_buffer_row oit_found; /* the marks that were looked for last */

/* These stand for the marks of the face before a run, of the one behind it, and of the next. */
OIT_INTERNAL_DATA const oit_buffer_row oit_front, oit_back, oit_beyond;

/* Each list fills `oit_back`. The last step is left out for the face that is only looked for. */
OIT_INTERNAL_DATA const oit_step oit_first_face_steps[OIT_FACE_STEPS];
OIT_INTERNAL_DATA const oit_step oit_next_face_steps[OIT_FACE_STEPS];
OIT_INTERNAL_DATA const oit_step oit_face_step;

/* ---- The gate's pictures ---- */

/* Sheets that fill the view. */
typedef struct oit_probe_sheet {
    float tint[4];
    float depth; /* clip-space z, with w = 1 */
    float side;  /* 1 or -1: it ends at the first pixel's centre, and lies to its right or left */
    int count;   /* how often it is drawn; 0 ends a list */
} oit_probe_sheet;

/* Drawn first. It leaves green, and depths on both sides of the pair's, unless clears work. Its
 * many faint sheets are lost where sums round down. */
OIT_INTERNAL_DATA const oit_probe_sheet oit_probe_haze[4];
#define OIT_PROBE_HAZE_COVER 0.672f

/* Red just before blue, both at half cover. */
OIT_INTERNAL_DATA const oit_probe_sheet oit_probe_pair[3];

/* For a multisampled host: red and blue at half cover, each over half of the first pixel. */
OIT_INTERNAL_DATA const oit_probe_sheet oit_probe_edge[3];

#define OIT_PROBE_TOLERANCE 0.02f

/* ---- Shader text ---- */

OIT_INTERNAL_DATA const char *const oit_target_versions[OIT_TARGET_COUNT]; /* "#version ...\n" */

/* What surrounds a program's templates and a material's own code, in this order:
 *     version and switches, define, before, templates, after, the material's code, suffix */
typedef struct oit_wrapper {
    const char *before[6], *after[3], *suffix; /* any may be NULL */
} oit_wrapper;

enum { OIT_WRAP_VERTEX, OIT_WRAP_FRAGMENT, OIT_WRAP_SCREEN_VERTEX, OIT_WRAP_SCREEN, OIT_WRAPPERS };

OIT_INTERNAL_DATA const oit_wrapper oit_wrappers[OIT_WRAPPERS];

enum { OIT_MOST_PARTS = 1 + 6 + OIT_MOST_TEMPLATES + 3 };

/* Lists the text that goes before a material's code, and returns how many parts it has. The vertex
 * stages have no `program`. */
OIT_INTERNAL int oit_list_prefix(const oit_wrapper *wrapper, const oit_program_row *program,
                                 const char *parts[OIT_MOST_PARTS]);

#endif
