/* The public calls. They hand what the host gives to the planner, and its passes to the back end.
 */
#ifndef OIT_INTERNAL_H
#define OIT_INTERNAL_H

#include "gl/gl.h"
#include "plan/plan.h"

enum { OIT_IDLE_FRAMES = 256 }; /* after which an unused image is freed */

/* A material's variant is made with or without OIT_CLIP, and a frame has a separator or none. */
enum { OIT_WHOLE, OIT_CLIPPED };
enum { OIT_UNSEPARATED, OIT_SEPARATED };

/* The programs of one oit_load, which its clones share. The screens are a family too. */
typedef struct oit_family {
    oit_interface interface;
    const oit_shaders *shaders;
    void *owned;
    int users;
    int last_unit;
    bool host_culls;
    bool follows_program; /* its bindings may change with those of a program of the host's */
    oit_programs tried[2], linked[2]; /* whole and clipped */
    unsigned techniques[2];           /* bits of those whose programs all linked, by separation */
    oit_program *programs[2];         /* whole and clipped, by their number in the catalog */
    struct oit_family *pool;          /* see sharing.c */
    oit_programs pooled;              /* those that are the pool's */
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

/* What oit_bind has set since the pass began. */
typedef struct oit_bound {
    const oit_material *material; /* NULL after a draw with an oit_draw of its own */
    oit_program *program;
    oit_culling culling;
    bool alpha_to_coverage;
} oit_bound;

struct oit_context {
    oit_plan plan;
    oit_bound bound;
    bool in_frame, drawing; /* between oit_begin and the end; and in one of the host's passes */
    bool sized;             /* the host gave the frame's size */
    bool probing, started, had_layers;
    bool has_separator, has_tint; /* among all that was loaded */
    bool has_samples;   /* a multisampled host has been seen, so its programs are linked */
    int encoder;        /* the number of the pass's */
    unsigned additives; /* materials in view */
    uint64_t clock, values_stamp;
    uint64_t frame; /* the running one; gl.frame also counts those of a gate in its midst */
    oit_material *materials;
    oit_family *screens;
    oit_abilities abilities;
    oit_pass public_pass;
    oit_status status;
    oit_desc desc;
    oit_governor governor;
    oit_face_history faces;
    oit_hiding_history hidden;
    oit_own_target scene;
    oit_shaders screen_shaders;
    oit_catalog catalog;
    oit_pass_plan pass;
    oit_gl gl;
    char message[1024];
};

/* ---- frame.c ---- */

/* oit_begin, once state is saved. */
OIT_INTERNAL void oit_start_frame(oit_context *oit, const oit_frame *frame,
                                  const oit_host_state *host);

/* Inspects the host's framebuffer, once in a frame. The first call must come while it is bound. */
OIT_INTERNAL oit_surface *oit_host_surface(oit_context *oit);

/* Starts a pass, and runs it if it is a screen. */
OIT_INTERNAL void oit_run_pass(oit_context *oit, const oit_pass_plan *pass);

/* ---- bind.c ---- */

/* Narrows the view to the materials that write the round's colour. */
OIT_INTERNAL void oit_see_again(oit_context *oit);

/* ---- further.c ---- */

OIT_INTERNAL void oit_see_outputs(oit_view *view, const oit_material *material);
OIT_INTERNAL bool oit_is_in_round(const oit_round *round, const oit_material *material);

/* Makes what plan.round draws into the host, and leaves that bound and not yet inspected. */
OIT_INTERNAL void oit_enter_round(oit_context *oit);

/* For a host with several draw buffers: enables those of this draw. Gives the encoder to use. */
OIT_INTERNAL int oit_choose_outputs(oit_context *oit, const oit_material *material, int encoder);
OIT_INTERNAL void oit_set_role(const oit_context *oit, const oit_material *material,
                               oit_draw_values *values);

/* ---- family.c ---- */

/* NULL if memory runs out. */
OIT_INTERNAL oit_family *oit_make_family(oit_context *oit, const oit_material_desc *desc,
                                         const oit_shaders *shaders, const oit_load_desc *how);

/* Links what the family lacks for the allowed techniques. False if it cannot be drawn at all. */
OIT_INTERNAL bool oit_link_family(oit_context *oit, oit_family *family);
OIT_INTERNAL void oit_unlink_family(oit_context *oit, oit_family *family, bool context_lost);

/* ---- stages.c ---- */

/* Those before the fragment stage. One that the material lacks is 0. */
OIT_INTERNAL void oit_compile_early_stages(oit_context *oit, const oit_family *family,
                                           unsigned shaders[OIT_STAGES]);
OIT_INTERNAL unsigned oit_compile_fragment(oit_context *oit, const oit_family *family,
                                           const oit_program_row *program, bool clipped);

/* ---- interface.c, host_program.c ---- */

/* Fills interface->points; or if that is NULL, only counts them. */
OIT_INTERNAL void oit_list_points(oit_interface *interface, const oit_load_desc *how);

/* Moves the points to where the host's program has them. */
OIT_INTERNAL void oit_take_bindings(const oit_gl *gl, oit_family *family, unsigned program);

/* Sets interface.units and last_unit from the points. */
OIT_INTERNAL void oit_note_units(oit_family *family);

/* ---- targets.c ---- */

/* Sets status.target and status.targets from the device. */
OIT_INTERNAL void oit_find_targets(oit_context *oit);

/* Those of the newest target that the context runs. NULL after a report of why. */
OIT_INTERNAL const oit_shaders *oit_find_shaders(oit_context *oit, const oit_material_desc *desc,
                                                 unsigned options);

/* ---- sharing.c ---- */

/* Gives the family a pool, if it can have one and has linked nothing yet. */
OIT_INTERNAL void oit_join_pool(oit_context *oit, oit_family *family);

/* Each learns what the other has tried and linked. */
OIT_INTERNAL void oit_compare_with_pool(oit_family *family);
OIT_INTERNAL oit_program *oit_variant_of(const oit_family *family, bool clipped, int number);

/* ---- material.c ---- */

/* Links what a separator or a multisampled host has made every material need. */
OIT_INTERNAL void oit_link_materials(oit_context *oit);

OIT_INTERNAL void oit_forget_materials(oit_context *oit);
OIT_INTERNAL bool oit_reload_materials(oit_context *oit);

/* ---- scene_reads.c ---- */

/* They take the texture units after those of the pass. Returns how many there are. */
enum { OIT_MOST_SCENE_READS = 3 };
OIT_INTERNAL int oit_list_scene_reads(const oit_material_desc *desc, int encoder,
                                      const oit_buffer_row *reads[OIT_MOST_SCENE_READS]);
OIT_INTERNAL void oit_bind_scene(oit_context *oit, const oit_material_desc *desc, int encoder);

/* 0 unless a frame has made it. */
OIT_INTERNAL unsigned oit_texture_of(oit_context *oit, const oit_buffer_row *buffer);

/* ---- parameters.c ---- */

/* Whether the host means this uniform or attribute, by its own name or by that in the shaders. */
OIT_INTERNAL bool oit_is_named(const oit_material_desc *desc, const char *own, const char *asked);

/* oit_set, for a part of an array. */
OIT_INTERNAL bool oit_set_elements(oit_material *material, int slot, int first, int count,
                                   const void *value);
OIT_INTERNAL void oit_upload_parameters(const oit_material *material, oit_program *program);
OIT_INTERNAL void oit_upload_ramp(oit_material *material, int slot);

/* ---- probe.c ---- */

typedef struct oit_prober {
    oit_material *material;
    unsigned techniques;       /* those of oit->abilities whose screens link */
    unsigned char pixel[4];    /* of the last picture */
    oit_own_target targets[2]; /* with one sample, and with several */
    oit_shaders shaders;
    oit_material_desc desc;
} oit_prober;

/* oit->probing must be set, and state saved. Close it even if this fails. */
OIT_INTERNAL bool oit_open_probe(oit_context *oit, oit_prober *prober, int samples);
OIT_INTERNAL void oit_close_probe(oit_context *oit, oit_prober *prober);

/* Draws the sheets over black. False if the frame did not run the technique. */
OIT_INTERNAL bool oit_draw_probe(oit_context *oit, oit_prober *prober, oit_technique technique,
                                 const oit_probe_sheet *sheets);
OIT_INTERNAL bool oit_probe_shows(const oit_prober *prober, int channel, float expected);

/* Draws them, and says whether they come out in this red and blue, with no green. */
OIT_INTERNAL bool oit_probe_gives(oit_context *oit, oit_prober *prober, oit_technique technique,
                                  const oit_probe_sheet *sheets, float red, float blue);

/* ---- gate.c, samples_gate.c, depth_gate.c ---- */

/* Sets oit->abilities and the status by drawing, and reports the verdict. */
OIT_INTERNAL void oit_run_gate(oit_context *oit);

/* Proves the techniques for multisampled hosts, and links what they need there. It may be called in
 * the midst of a frame, and leaves another framebuffer bound. */
OIT_INTERNAL void oit_admit_samples(oit_context *oit);

/* Bits (1u << oit_depth_way) of the ways by which depth does not reach the layers. */
OIT_INTERNAL unsigned oit_find_lost_ways(oit_context *oit);

#endif
