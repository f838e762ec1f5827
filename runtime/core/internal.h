/* What the parts of the runtime share. */
#ifndef OIT_INTERNAL_H
#define OIT_INTERNAL_H

#include "gl.h"
#include "gl_enums.h"
#include "techniques.h"

#include <stdint.h>
#include <string.h>

#define OIT_LENGTH(array) ((int)(sizeof(array) / sizeof(array)[0]))

enum {
    OIT_SURFACES = 4,      /* kinds of framebuffer that keep their targets at once */
    OIT_IDLE_FRAMES = 256, /* after which an unused target is freed */
    OIT_SAVED_TEXTURES = 80,
    OIT_CAPABILITIES = 7,
};

typedef struct oit_box {
    int x, y, width, height;
} oit_box;

typedef struct oit_pixel_format {
    unsigned short internal, format, type, bytes;
} oit_pixel_format;

typedef struct oit_device {
    bool es2, desktop, webgl;
    bool half_targets, float_targets; /* advertised to be drawn to and blended */
    bool float_filter;
    bool float_sums; /* the gate chose full floats for OIT_FORMAT_SUM */
    int last_unit, draw_buffers;
} oit_device;

typedef struct oit_program {
    unsigned name;
    int values[OIT_VALUE_COUNT]; /* locations */
    uint64_t values_stamp;       /* the pass whose values it holds */
    float alpha[2];
    const oit_material *owner; /* whose parameters it holds, and as of when */
    uint64_t parameters_stamp;
    int *locations; /* by slot, from -1 */
} oit_program;

/* The programs of one oit_load, which its clones share. */
typedef struct oit_family {
    const oit_material_desc *desc;
    const oit_shaders *shaders;
    void *owned;
    int users;
    bool host_culls;
    int *units, *attributes, *blocks; /* as the desc has them, but for the host's bindings */
    int last_unit;
    /* Each by whether it is clipped. */
    unsigned tried[2];      /* bits of encoders */
    unsigned techniques[2]; /* bits of those whose variants all linked */
    oit_program programs[2][OIT_ENCODER_COUNT];
} oit_family;

typedef struct oit_slot_state {
    uint64_t stamp; /* of the last change */
    unsigned texture;
    unsigned ramp_texture;
    float *ramp; /* what oit_set_ramp gave, kept for a lost context */
} oit_slot_state;

struct oit_material {
    oit_context *oit;
    oit_family *family;
    oit_material *next, **link;
    oit_class material_class;
    uint64_t stamp;   /* the latest of its slots' */
    uint64_t offered; /* the last frame that recorded it */
    const int *locations;
    oit_slot_state *slots;
    unsigned char *parameters;
};

typedef struct oit_attachment {
    int type, name;
} oit_attachment;

/* All of a host's framebuffer that the runtime's targets depend on. */
typedef struct oit_signature {
    int width, height, samples;
    int color_bits[4], color_type, color_encoding;
    int depth_bits, depth_type, stencil_bits, depth_object, depth_part;
} oit_signature;

typedef enum oit_answer { OIT_UNTRIED, OIT_WORKS, OIT_FAILS } oit_answer;

typedef struct oit_image {
    unsigned texture;
    unsigned framebuffer; /* for passes whose first target this is */
    int width, height;
    oit_pixel_format format;
    uint64_t used; /* the frame */
} oit_image;

typedef struct oit_surface {
    oit_signature signature;
    unsigned framebuffer; /* the last that had this signature */
    uint64_t used;
    uint64_t attach_tried, attach_works; /* bits, by the name of the host's depth */
    oit_answer copying;                  /* that depth */
    bool scene_fails;
    oit_pixel_format depth_format;
    unsigned refused; /* bits of the techniques that it cannot have, since when and why */
    uint64_t refused_frame;
    oit_skip refusal;
    oit_image images[2 * OIT_BUFFER_COUNT]; /* at full, then at half resolution */
} oit_surface;

typedef struct oit_saved_texture {
    int unit, target, texture, sampler;
} oit_saved_texture;

typedef struct oit_state {
    int depth; /* saves nest */
    bool complete;
    int draw_framebuffer, read_framebuffer, program, active_texture;
    oit_box viewport, scissor;
    int blend[6], depth_function, depth_mask, color_mask[4], cull_face, stencil_masks[2];
    float offset[2];
    bool enabled[OIT_CAPABILITIES];
    int texture_count; /* in oit_context.saved_textures */
} oit_state;

/* Indices of oit_state.enabled. */
enum { OIT_SAVED_SCISSOR, OIT_SAVED_STENCIL, OIT_SAVED_CULL, OIT_SAVED_DEPTH };

typedef enum oit_phase {
    OIT_PHASE_IDLE,
    OIT_PHASE_FIRST,
    OIT_PHASE_SEPARATOR,
    OIT_PHASE_BEHIND,
    OIT_PHASE_SURFACE, /* the nearest separator face alone, where a technique would average it */
    OIT_PHASE_FRONT,   /* all of the layers, where there is no separator */
    OIT_PHASE_DIRECT
} oit_phase;

/* What the first pass saw. */
typedef struct oit_record {
    unsigned classes;
    unsigned techniques[2]; /* that every layered material runs, by whether it is clipped */
    unsigned additives;
    bool separator;
    bool foreign_textures; /* the host binds some, and one may be its depth */
} oit_record;

typedef struct oit_current {
    oit_frame frame;
    oit_phase phase;
    const oit_step *const *cursor, *const *peel_start;
    const oit_step *step;
    int layer;
    oit_technique technique;
    oit_skip skip;
    oit_record record;
    bool solids_drawn; /* the solid part of `prepass` is in the picture already */
    bool separated, half;
    bool left_out[2]; /* of this phase, by whether a material is a separator */
    bool reversed;
    bool sized;               /* the host gave the size */
    float margin;             /* two places closer than this are one */
    oit_box host_box, region; /* viewport and scissor; and what of that the bounds leave */
    oit_surface *surface;
    oit_attachment depth, stencil;
    unsigned depth_point;
    bool attach_depth; /* the host's own, rather than a copy */

    unsigned scene[2]; /* the copies of colour and depth, once they are made */
    /* Within one pass. */
    oit_pass pass;
    bool clipped;
    const oit_material *bound;
    oit_program *program;
    int cull;
} oit_current;

typedef struct oit_governor {
    int slow, fast; /* frames counted toward a step down and up */
    int wait;       /* fast frames needed for a step up */
    int probation;  /* frames left in which a step down undoes the last step up */
    bool had_layers;
} oit_governor;

typedef struct oit_scene_target {
    oit_image color;
    unsigned depth;
} oit_scene_target;

struct oit_context {
    oit_gl gl;
    oit_desc desc;
    oit_device device;
    oit_status status;
    bool probing, started;
    bool exhausted;                /* GL ran out of memory */
    bool has_separator, has_light; /* among all that was loaded */
    uint64_t clock, frame_number, values_stamp;
    float values[OIT_VALUE_COUNT][4];
    oit_material *materials;
    oit_program screens[OIT_SCREEN_COUNT];
    unsigned idle_texture, triangle, vertex_array;
    oit_current now;
    oit_state saved;
    oit_saved_texture saved_textures[OIT_SAVED_TEXTURES];
    oit_governor governor;
    oit_surface surfaces[OIT_SURFACES];
    oit_scene_target scene;
    char message[1024];
};

/* device.c */
OIT_INTERNAL bool oit_open_device(oit_context *oit);
OIT_INTERNAL int oit_integer(oit_context *oit, unsigned name);
OIT_INTERNAL bool oit_take_errors(oit_context *oit);

/* state.c */
OIT_INTERNAL void oit_save_state(oit_context *oit, bool complete);
OIT_INTERNAL void oit_restore_state(oit_context *oit);
OIT_INTERNAL void oit_enable(oit_context *oit, unsigned capability, bool enabled);
OIT_INTERNAL void oit_set_blend(oit_context *oit, const oit_blend *blend);
OIT_INTERNAL void oit_set_boxes(oit_context *oit, oit_box viewport, oit_box scissor);
OIT_INTERNAL void oit_use_program_again(oit_context *oit, int program);
OIT_INTERNAL void oit_bind_texture(oit_context *oit, int unit, unsigned target, unsigned texture,
                                   bool own_sampler);
OIT_INTERNAL void oit_swap_transfer_state(oit_context *oit, bool pack, int values[4]);

/* texture.c */
OIT_INTERNAL oit_pixel_format oit_float_format(const oit_context *oit, bool full, int channels);
OIT_INTERNAL oit_pixel_format oit_byte_format(const oit_context *oit);
OIT_INTERNAL void oit_fill_texture(oit_context *oit, unsigned *texture, oit_pixel_format format,
                                   int width, int height, unsigned filter, const void *texels);
OIT_INTERNAL void oit_bind_image(oit_context *oit, oit_image *image);
OIT_INTERNAL bool oit_make_image(oit_context *oit, oit_image *image, oit_pixel_format format,
                                 int width, int height, unsigned filter);
OIT_INTERNAL void oit_free_image(oit_context *oit, oit_image *image);

/* compile.c */
OIT_INTERNAL unsigned oit_compile(oit_context *oit, unsigned type, const oit_stage *stage,
                                  bool clipped, const oit_parts *parts);

/* link.c */
OIT_INTERNAL bool oit_link_screen(oit_context *oit, oit_screen screen);
OIT_INTERNAL bool oit_link_family(oit_context *oit, oit_family *family);
OIT_INTERNAL void oit_unlink_family(oit_context *oit, oit_family *family, bool context_lost);
OIT_INTERNAL int oit_clip_unit(const oit_context *oit, oit_encoder encoder);
OIT_INTERNAL bool oit_step_runs(const oit_context *oit, const oit_step *step);

/* material.c */
OIT_INTERNAL const char *oit_glsl_name(const oit_material_desc *desc, const char *name);
OIT_INTERNAL bool oit_is_called(const oit_material_desc *desc, const char *name, const char *asked);
OIT_INTERNAL void oit_forget_materials(oit_context *oit);
OIT_INTERNAL bool oit_reload_materials(oit_context *oit);

/* parameters.c */
OIT_INTERNAL void oit_upload_parameters(const oit_material *material, oit_program *program);
OIT_INTERNAL void oit_upload_ramp(oit_material *material, int slot);

/* host.c */
OIT_INTERNAL oit_surface *oit_host_surface(oit_context *oit);
OIT_INTERNAL void oit_attach_depth(oit_context *oit);
OIT_INTERNAL bool oit_share_depth(oit_context *oit, bool must_copy);
OIT_INTERNAL bool oit_copy_depth(oit_context *oit, int buffer, oit_box box);
OIT_INTERNAL unsigned oit_scene_depth(oit_context *oit);
OIT_INTERNAL void oit_copy_scene(oit_context *oit);

/* targets.c */
OIT_INTERNAL oit_surface *oit_surface_for(oit_context *oit, const oit_signature *signature);
OIT_INTERNAL oit_image *oit_image_of(const oit_context *oit, int buffer);
OIT_INTERNAL bool oit_make_targets(oit_context *oit, const oit_step *step);
OIT_INTERNAL void oit_free_targets(oit_context *oit, uint64_t used_before);

/* view.c */
OIT_INTERNAL oit_box oit_overlap(oit_box first, oit_box second);
OIT_INTERNAL oit_box oit_grown(oit_box box, int margin);
OIT_INTERNAL oit_box oit_visible_box(const oit_context *oit);
OIT_INTERNAL void oit_read_view(oit_context *oit);
OIT_INTERNAL void oit_set_value(oit_context *oit, oit_value value, float x, float y, float z,
                                float w);
OIT_INTERNAL void oit_set_centres(oit_context *oit, oit_value value, oit_box box, float width,
                                  float height);

/* step.c */
OIT_INTERNAL void oit_aim(oit_context *oit);
OIT_INTERNAL void oit_run_step(oit_context *oit, const oit_step *step);

/* screen.c */
OIT_INTERNAL void oit_make_triangle(oit_context *oit);
OIT_INTERNAL void oit_draw_triangle(oit_context *oit);
OIT_INTERNAL void oit_draw_screen(oit_context *oit, oit_screen screen);
OIT_INTERNAL void oit_clear_color(oit_context *oit, int buffers);
OIT_INTERNAL void oit_free_scene_target(oit_context *oit);

/* bind.c */
OIT_INTERNAL void oit_use_program(oit_context *oit, oit_program *program);

/* plan.c */
OIT_INTERNAL void oit_choose_technique(oit_context *oit);
OIT_INTERNAL void oit_plan_layers(oit_context *oit);

/* tiers.c */
OIT_INTERNAL oit_technique oit_first_of(unsigned techniques, oit_technique from);
OIT_INTERNAL void oit_follow_frame_time(oit_context *oit, float frame_ms);

/* gate.c */
OIT_INTERNAL void oit_run_gate(oit_context *oit);

#endif
