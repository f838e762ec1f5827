/* What every technique shares: the steps before and after its own, the separator, the gate's
 * pictures, and the GLSL around each encoder and screen. */
#ifndef OIT_COMMON_H
#define OIT_COMMON_H

#include "model.h"

OIT_INTERNAL_DATA const oit_program_row oit_common_programs[OIT_COMMON_PROGRAMS];

OIT_INTERNAL_DATA const oit_blending_row oit_over, oit_add;
OIT_INTERNAL_DATA const oit_blending_row oit_own_blending; /* stands for each material's */

OIT_INTERNAL_DATA const oit_buffer_row oit_picture;    /* what the `copy` screen reads */
OIT_INTERNAL_DATA const oit_buffer_row oit_depth;      /* the copy of the host's that layers test */
OIT_INTERNAL_DATA const oit_buffer_row oit_half_depth; /* and what they test at half resolution */
OIT_INTERNAL_DATA const oit_buffer_row oit_spread_depth; /* or in twins, with no depth to attach */
OIT_INTERNAL_DATA const oit_buffer_row oit_light;        /* a picture to paint from */
OIT_INTERNAL_DATA const oit_buffer_row oit_scene, oit_scene_depth; /* for oit_sceneColor */
OIT_INTERNAL_DATA const oit_buffer_row oit_separator;              /* marks the nearest face */

OIT_INTERNAL_DATA const oit_step oit_solid_steps[1]; /* the usual `first` */
OIT_INTERNAL_DATA const oit_step oit_depth_step;     /* where depth is copied */
OIT_INTERNAL_DATA const oit_step oit_spread_step;    /* after that, for twins */
OIT_INTERNAL_DATA const oit_step oit_separator_step; /* before the runs, with one in view */
OIT_INTERNAL_DATA const oit_step oit_scene_steps[2]; /* before a run that copies the scene */
OIT_INTERNAL_DATA const oit_step oit_direct_step;    /* after all else */

/* Draws the covering layers into a multisampled host, in the mean colour of a buffer. */
#define OIT_PAINT_STEP(buffer)                                                                     \
    {                                                                                              \
        "paint", &oit_common_programs[OIT_ENCODER_PAINT], &oit_over,                               \
            .source = (buffer), .classes = OIT_COVERING_CLASSES, .flags = OIT_STEP_PAINTED         \
    }

/* ---- The separator ---- */

/* Kinds of material, as bits. */
enum { OIT_ORDINARY = 1, OIT_SEPARATORS = 2, OIT_ALL_MATERIALS = 3 };

/* With a separator in view, a technique's groups run once for each of these. */
typedef struct oit_run {
    unsigned char materials; /* 0 ends a list */
    bool behind;             /* takes what lies behind the nearest face, else the rest */
    bool copies_scene;
} oit_run;

OIT_INTERNAL_DATA const oit_run oit_runs[3];
OIT_INTERNAL_DATA const oit_run oit_averaging_runs[4]; /* for a technique that `averages` */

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
    const char *before[4], *after[3], *suffix; /* any may be NULL */
} oit_wrapper;

enum { OIT_WRAP_VERTEX, OIT_WRAP_FRAGMENT, OIT_WRAP_SCREEN_VERTEX, OIT_WRAP_SCREEN, OIT_WRAPPERS };

OIT_INTERNAL_DATA const oit_wrapper oit_wrappers[OIT_WRAPPERS];

enum { OIT_MOST_PARTS = 1 + 4 + OIT_MOST_TEMPLATES + 3 };

/* Lists the text that goes before a material's code, and returns how many parts it has. The vertex
 * stages have no `program`. */
OIT_INTERNAL int oit_list_prefix(const oit_wrapper *wrapper, const oit_program_row *program,
                                 const char *parts[OIT_MOST_PARTS]);

#endif
