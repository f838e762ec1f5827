/* The planner decides what a frame does, and calls no GL.
 *
 *     oit_plan_frame      the technique that is asked for, and its first passes
 *     oit_plan_next ...   while these are drawn, the caller records what is in view
 *     oit_plan_round      for each colour that layers write; most frames have one
 *     oit_plan_layers     the technique that this view and this target allow, and the other passes
 *     oit_plan_next ...
 *
 * Where a back end cannot make what the passes need, it says so in oit_refusals, and
 * oit_plan_layers is called again. */
#ifndef OIT_PLAN_H
#define OIT_PLAN_H

#include "plan/passes.h"
#include "tuning.h"

/* How the device's buffers are made and drawn to. The gate tries several. */
typedef struct oit_settings {
    bool float_keys, float_long_sums, float_sums; /* full floats for these formats */
    bool two_pass;                                /* one draw buffer at a time */
} oit_settings;

typedef struct oit_abilities {
    unsigned techniques; /* bits: allowed by the host, and passed by the gate */
    unsigned lost_ways;  /* bits (1u << oit_depth_way) that the gate saw fail */
    /* Bits of the techniques that work on a multisampled host: with twins, and without. */
    unsigned sampled_techniques, painted_techniques;
    oit_settings settings;
    bool gated;     /* the host allowed better than `sorted`, and the gate did not */
    bool has_light; /* some material has light beyond its cover */
    int subpixel_bits;
} oit_abilities;

/* What decides between draws at equal depth: polygon offset, then the stated order. */
typedef struct oit_standing {
    float forward;
    int order;
} oit_standing;

enum { OIT_MOST_SOLID_ORDERS = 16 };

/* What the first pass saw. */
typedef struct oit_view {
    unsigned classes;   /* of the ordinary materials; the other kinds are all class `oit` */
    unsigned materials; /* the kinds among the layers */
    unsigned traits;
    unsigned techniques[2]; /* that every layered material runs, with no separator and with one */
    bool separator, tinted_faces;
    bool needs_order;              /* not all layers are filters, which multiply in any order */
    bool foreign_textures;         /* the host binds some, and one may be its depth */
    bool effects;                  /* some material needs a pass for its side effects */
    unsigned char further_outputs; /* bits: the locations that blended materials write */
    bool too_many_standings;
    int standing_count;
    int solid_order_count;
    int solid_orders[OIT_MOST_SOLID_ORDERS]; /* the different ones above 0 */
    oit_standing standings[OIT_RANKS];       /* the hindmost first */
} oit_view;

/* Which fragments some steps draw. */
typedef struct oit_run {
    const oit_buffer_row *front, *back, *beyond; /* marks of faces, or NULL */
    unsigned char materials;                     /* kinds */
    unsigned char channel;                       /* oit_channel */
    unsigned char face;                          /* that they look for, from 1 for the nearest */
    unsigned char part;                          /* oit_face_part */
    bool orders_gain;                            /* as in oit_technique_row */
} oit_run;

/* A list of steps, and what holds for all of them. */
typedef struct oit_stretch {
    oit_group group;
    oit_run run;
} oit_stretch;

typedef struct oit_cursor {
    int stretch, step, round;
    bool has_scene_depth;
    const oit_step *again; /* the last step, if it is to be repeated */
    int repeats;           /* how often it has been */
} oit_cursor;

/* The first steps again, three copies of the depth, and the stencil and direct steps. Then for each
 * face and for the far run: marks, two copies of the scene, and three runs for each channel. */
enum { OIT_MOST_STRETCHES = 6 + (OIT_MOST_FACES + 1) * (3 + 3 * 2 + 3 * (2 + OIT_MOST_GROUPS)) };

/* For the second face of a pixel and each after: how many answers in a row have missed it, counted
 * from below zero. At zero, where a context starts, it is still expected. */
typedef struct oit_face_history {
    int misses[OIT_MOST_FACES];
} oit_face_history;

typedef enum oit_round_kind {
    OIT_ROUND_MAIN,      /* the layers' first colour */
    OIT_ROUND_SOLIDS,    /* those with an order, where a further round must find them drawn */
    OIT_ROUND_FURTHER,   /* a further attachment stands in for the first */
    OIT_ROUND_UNORDERED, /* a further attachment is blended plainly */
    OIT_ROUND_EFFECTS
} oit_round_kind;

typedef struct oit_round {
    oit_round_kind kind;
    int location;               /* of the further output, or 0 */
    const oit_blend *own_blend; /* of its attachment, if that is not blended like the first */
    int premultiplies;          /* as oit_draw_values.role takes it */
    bool solids_done;
} oit_round;

typedef enum oit_hiding { OIT_LIGHTS_ALL, OIT_LOOKS_FOR_HIDDEN, OIT_HIDES } oit_hiding;

typedef struct oit_hiding_history {
    unsigned frames;
    int patience; /* above 0 while hidden layers are expected */
} oit_hiding_history;

typedef struct oit_plan {
    const oit_abilities *abilities;
    const oit_technique_row *technique;
    oit_technique asked;
    oit_skip skip; /* why it is not what was asked for */
    oit_depth_way depth_way;
    int samples; /* of the twins; 0: there are none */
    bool wants_twins;
    bool spreads_depth; /* the twins cannot have the host's own */
    bool solids_drawn;  /* the first steps put the solid part of `prepass` into the picture */
    bool in_layers;     /* oit_plan_layers has been called */
    bool separated, reversed, shares_stencil, copies_depth;
    bool reads_depth;        /* window depth can be turned into distance */
    bool has_light;          /* some layer may have light beyond its cover */
    bool blends_as_declared; /* tinted layers need no runs, as their own blend states serve */
    int face_depth;          /* the caller sets it to oit_expected_faces */
    oit_round round;
    oit_hiding hiding; /* the caller sets it to oit_expected_hiding */
    oit_cursor cursor;
    int stretch_count;
    oit_host_target target;
    oit_host_state host;
    oit_box visible;   /* the viewport, within the framebuffer */
    oit_box scissored; /* and within the scissor */
    oit_box region;    /* and within the frame's bounds */
    oit_pass_values values;
    oit_frame frame;
    oit_view view;
    oit_stretch stretches[OIT_MOST_STRETCHES];
} oit_plan;

/* ---- choice.c ---- */

/* `abilities` must outlive the plan. `asked` is not OIT_AUTOMATIC. */
OIT_INTERNAL void oit_plan_frame(oit_plan *plan, const oit_abilities *abilities,
                                 const oit_frame *frame, const oit_host_state *host,
                                 oit_technique asked);

/* Whether anything in view needs a technique's steps. */
OIT_INTERNAL bool oit_has_layers(const oit_plan *plan);

/* Whether the frame would paint its layers into a multisampled host, if the device can. */
OIT_INTERNAL bool oit_wants_samples(const oit_plan *plan, const oit_refusals *refusals);

/* Takes note of plan->target, which the caller has set. It must be set for oit_plan_layers too. */
OIT_INTERNAL void oit_plan_target(oit_plan *plan, const oit_refusals *refusals);
OIT_INTERNAL void oit_plan_layers(oit_plan *plan, const oit_refusals *refusals);

/* ---- rounds.c ---- */

/* Moves on to the next round, for oit_plan_layers to plan. False if the frame is done. */
OIT_INTERNAL bool oit_plan_round(oit_plan *plan);

/* The one step of a round that runs no technique, or NULL. */
OIT_INTERNAL const oit_step *oit_lone_step(const oit_round *round);

/* ---- schedule.c ---- */

OIT_INTERNAL void oit_add_stretch(oit_plan *plan, const oit_group *group, oit_run run);
OIT_INTERNAL void oit_add_steps(oit_plan *plan, const oit_step *steps, int count, oit_run run);
OIT_INTERNAL void oit_add_layer_steps(oit_plan *plan);

/* The classes in view among these kinds of material. */
OIT_INTERNAL unsigned oit_classes_in(const oit_view *view, unsigned materials);

/* ---- hiding.c ---- */

enum { OIT_HIDDEN_LAYERS = 255 }; /* the subject of that query; those of the others are faces */

/* Counts a frame. */
OIT_INTERNAL oit_hiding oit_expected_hiding(oit_hiding_history *history);
OIT_INTERNAL void oit_note_hidden(oit_hiding_history *history, bool found);

/* Lowers plan->hiding to what the frame allows. */
OIT_INTERNAL void oit_plan_hiding(oit_plan *plan);

/* ---- faces.c ---- */

/* How many faces a pixel may hold: from 1 to OIT_MOST_FACES + 1, which stands for any more. */
OIT_INTERNAL int oit_expected_faces(const oit_face_history *history);

/* Takes the answer to whether any pixel had this face, the second or a later one. */
OIT_INTERNAL void oit_note_face(oit_face_history *history, int face, bool found);

/* ---- blending.c ---- */

typedef struct oit_draw_blend {
    const oit_program_row *encoder;
    oit_blend blend;
    bool negated; /* for oit_draw_values.alpha */
} oit_draw_blend;

/* Whether the material gives no light, and only scales what is behind it. */
OIT_INTERNAL bool oit_only_filters(const oit_material_desc *desc);

/* For a pass whose `blending` is oit_own_blending. */
OIT_INTERNAL oit_draw_blend oit_plan_blend(const oit_plan *plan, const oit_pass_plan *pass,
                                           const oit_material_desc *desc, oit_class own_class);

/* ---- steps.c ---- */

/* False when the steps that are planned so far have run out. Sets plan->values for the pass. */
OIT_INTERNAL bool oit_plan_next(oit_plan *plan, oit_pass_plan *pass);

/* The pass that copies the scene's depth for materials to read. False if there is a copy already,
 * or can be none. */
OIT_INTERNAL bool oit_plan_scene_depth(oit_plan *plan, oit_pass_plan *pass);

/* The channels of a host's attachment that no pass writes, as bits from red. */
OIT_INTERNAL unsigned char oit_masked_at(const oit_plan *plan, int location);

/* The flags of the steps that do not run with these settings. */
OIT_INTERNAL unsigned oit_skipped_flags(const oit_settings *settings);

/* ---- resolution.c ---- */

OIT_INTERNAL bool oit_is_halved(const oit_plan *plan, const oit_buffer_row *buffer);
OIT_INTERNAL oit_image_plan oit_plan_image(const oit_plan *plan, const oit_buffer_row *buffer);

/* Sets the boxes of a pass at half resolution, and what a screen needs to scale between the two. */
OIT_INTERNAL void oit_plan_resolution(oit_plan *plan, oit_pass_plan *pass);

/* ---- order.c ---- */

/* Records a layer's draw in the first pass. */
OIT_INTERNAL void oit_see_draw(oit_plan *plan, const oit_draw *draw);

/* Whether a draw's solid fragments belong in this pass, which writes depth. In the first pass,
 * those with an order above 0 are only recorded: they follow once all orders are known. */
OIT_INTERNAL bool oit_takes_solid(oit_plan *plan, const oit_draw *draw);

/* Whether a draw belongs in this one of the passes of an OIT_STEP_BY_RANK. */
OIT_INTERNAL bool oit_takes_rank(const oit_plan *plan, const oit_draw *draw);

/* What one unit of polygon offset is in window depth. */
OIT_INTERNAL float oit_depth_unit(const oit_plan *plan);

/* Sets `values->order`, and returns the polygon offset to draw with. */
OIT_INTERNAL oit_offset oit_plan_draw(const oit_plan *plan, const oit_pass_plan *pass,
                                      const oit_draw *draw, oit_draw_values *values);

/* ---- view.c ---- */

/* Sets the values that follow from the frame's camera. */
OIT_INTERNAL void oit_read_camera(oit_plan *plan);

/* ---- boxes.c ---- */

/* Cuts `box` down to what lies within `bounds`. */
OIT_INTERNAL void oit_confine(oit_box *box, const oit_box *bounds);
OIT_INTERNAL void oit_grow(oit_box *box, int margin);
OIT_INTERNAL void oit_halve(oit_box *box);

/* The centres of a box's first and last pixels, times a scale: left, bottom, right, top. */
OIT_INTERNAL void oit_centres_of(const oit_box *box, float per_width, float per_height,
                                 void *value);

/* ---- tiers.c ---- */

enum {
    OIT_SLOW_FRAMES = 15, /* more than a hitch */
    OIT_FAST_FRAMES = 120,
    OIT_MOST_FAST_FRAMES = 64 * OIT_FAST_FRAMES,
    OIT_FAST_PERCENT = 70, /* of the limit of the tier above */
};

typedef struct oit_governor {
    int slow, fast; /* frames counted toward a step down and up */
    int wait;       /* fast frames needed for a step up */
    int probation;  /* frames left in which a step down undoes the last step up */
} oit_governor;

/* The tier to start from; a technique that is no tier serves only if there is no other. */
OIT_INTERNAL oit_technique oit_best_tier(unsigned techniques);

/* The tier that follows a frame with layers. `slow_ms` is that of oit_desc. */
OIT_INTERNAL oit_technique oit_follow_frame_time(oit_governor *governor, unsigned techniques,
                                                 const float *slow_ms, oit_technique tier,
                                                 float frame_ms);

/* ---- verdict.c ---- */

/* What a device says of itself. */
typedef struct oit_claims {
    bool gles3, half_targets, float_targets;
    int draw_buffers;
} oit_claims;

/* The techniques among `allowed` whose needs the device claims to meet. */
OIT_INTERNAL unsigned oit_candidates(const oit_claims *claims, unsigned allowed);

/* The settings to try, the best first. Returns how many there are. */
enum { OIT_MOST_SETTINGS = 8 };
OIT_INTERNAL int oit_list_settings(const oit_claims *claims, bool wants_half_keys,
                                   oit_settings list[OIT_MOST_SETTINGS]);

enum { OIT_PROBE_SIZE = 4, OIT_PROBE_SAMPLES = 4 }; /* of the gate's targets */

/* The last of these passes leaves its first pixel white only if the host's depth there is 0. One
 * before it makes the copy. With OIT_DEPTH_NONE, the last draws into the host, and the one before
 * it only leaves the host for a moment. Returns how many there are. */
OIT_INTERNAL int oit_plan_depth_proof(oit_depth_way way, oit_pass_plan passes[2]);

#endif
