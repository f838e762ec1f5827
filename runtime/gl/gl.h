/* The GL back end: makes images, links programs, runs one pass at a time, and saves and restores
 * the host's state. It knows no technique, and decides nothing that a pass can say. */
#ifndef OIT_GL_H
#define OIT_GL_H

#include "gl/enums.h"
#include "gl/functions.h"
#include "plan/passes.h"

#include <stdint.h>
#include <string.h>

enum {
    OIT_SURFACES = 4, /* kinds of framebuffer that keep their images at once */
    OIT_MOST_IMAGES = 40,
    OIT_SAVED_TEXTURES = 80,
    OIT_LOG_SIZE = 700,
    OIT_OPEN_QUESTIONS = 32,
    OIT_CLIP_DISTANCES = 8,
};

/* What the device says of itself. */
typedef struct oit_device {
    bool es2, desktop, webgl;
    bool half_targets, float_targets; /* can be drawn to and blended */
    bool float_filter;
    bool implicit_samples; /* EXT_multisampled_render_to_texture */
    bool multiview;        /* OVR_multiview */
    int version;           /* 33 for OpenGL 3.3, 30 for GLES 3.0 or WebGL 2 */
    int last_unit, draw_buffers, subpixel_bits, clip_distances;
} oit_device;

typedef struct oit_pixel_format {
    unsigned short internal, format, type, bytes;
} oit_pixel_format;

/* A texture that can be drawn to; or with samples, a renderbuffer for each layer. */
typedef struct oit_image {
    const oit_buffer_row *buffer; /* NULL: a free entry */
    unsigned texture, renderbuffers[OIT_MOST_TARGETS];
    unsigned framebuffer;       /* for passes whose first target this is */
    int width, height, samples; /* the width is 0 until it is made */
    oit_pixel_format format;
    uint64_t used; /* the frame */
} oit_image;

typedef struct oit_attachment {
    int type, name;
} oit_attachment;

/* All of a host's framebuffer that our images depend on. */
typedef struct oit_signature {
    int width, height, samples;
    int red_bits, alpha_bits, depth_bits, stencil_bits;
    int color_type, color_encoding, depth_type, depth_object, depth_part, implicit_samples, layered;
} oit_signature;

/* The images of the hosts that have one signature, and what has been learnt of those. */
typedef struct oit_surface {
    oit_refusals refusals;
    bool told_of_technique, told_of_samples,
        told_of_separators;               /* what the host has heard that it cannot have */
    unsigned framebuffer;                 /* the last that had this signature */
    oit_pixel_format depth_format;        /* once a copy has worked */
    uint64_t used, refused;               /* frames; the second, when memory last ran out */
    uint64_t attach_tried, attach_failed; /* bits, by the name of the host's depth */
    oit_signature signature;
    oit_image images[OIT_MOST_IMAGES];
} oit_surface;

/* The framebuffer that a frame draws into. */
typedef struct oit_host {
    unsigned framebuffer;
    unsigned draw_buffer; /* its first, unless it is the default framebuffer */
    unsigned depth_point;
    bool depth_attaches; /* this frame has seen that */
    oit_attachment depth, stencil;
    oit_surface *surface; /* NULL until it has been inspected */
} oit_host;

typedef struct oit_program {
    unsigned name;
    int *locations;        /* of the material's uniforms, by slot from -1 */
    uint64_t values_stamp; /* the pass whose values it holds */
    const void *owner;     /* whose parameters it holds, and as of when */
    uint64_t parameters_stamp;
    oit_draw_values draw_values;
    int values[OIT_PASS_VALUE_COUNT + OIT_DRAW_VALUE_COUNT]; /* locations */
} oit_program;

/* The stages of a program, in the order in which they run. */
enum { OIT_VERTEX, OIT_TESS_CONTROL, OIT_TESS_EVALUATION, OIT_GEOMETRY, OIT_FRAGMENT, OIT_STAGES };

/* What a program has a name for. */
enum { OIT_ATTRIBUTE, OIT_UNIFORM_BLOCK, OIT_STORAGE_BLOCK, OIT_SAMPLER, OIT_IMAGE, OIT_VALUE };

/* One of those, or one element of an array of them, and the location or unit that it gets. */
typedef struct oit_point_of_binding {
    const char *name;
    int index; /* -1: as the shader has it */
    int slot, element;
    unsigned char kind;
    bool stated; /* by name, so no program of the host's moves it */
} oit_point_of_binding;

typedef struct oit_interface {
    const oit_material_desc *desc;
    int *units; /* by slot: a sampler's first, or -1 */
    oit_point_of_binding *points;
    int point_count;
} oit_interface;

/* GL keeps these for each colour attachment. */
typedef struct oit_attachment_state {
    int blends, mask[4];
    int blend[6]; /* as in oit_blend */
} oit_attachment_state;

typedef struct oit_saved_texture {
    int unit, target, texture, sampler;
} oit_saved_texture;

typedef struct oit_state {
    int nesting;
    bool complete;
    int scissors, stencils, culls, offsets, tests_depth, alpha_to_coverage;
    int draw_framebuffer, depth_function, cull_face, read_framebuffer;
    int color_mask[4], stencil_masks[2], program, active_texture, depth_mask;
    oit_box viewport, scissor;
    float fractional_viewport[4]; /* where GL has several */
    oit_offset offset;
    int attachment_count, texture_count;
    unsigned narrowed; /* the framebuffer that draws to its first draw buffer only, for now */
    unsigned outputs;  /* bits: the draw buffers that it has now */
    int draw_buffers[OIT_MOST_ATTACHMENTS];
    oit_attachment_state attachments[OIT_MOST_ATTACHMENTS];
    oit_saved_texture textures[OIT_SAVED_TEXTURES];
} oit_state;

/* A ring of occlusion queries. */
typedef struct oit_questions {
    unsigned queries[OIT_OPEN_QUESTIONS];
    unsigned char subjects[OIT_OPEN_QUESTIONS];
    unsigned asked, answered;
} oit_questions;

typedef struct oit_gl {
    oit_device device;
    oit_host host;
    OIT_GL_FUNCTIONS(OIT_GL_MEMBER)
    unsigned bound_framebuffer; /* the running pass's */
    oit_offset offset;          /* what GL holds */
    unsigned program;           /* the last of ours that was put in use to draw */
    unsigned idle_texture, triangle, vertex_array;
    unsigned stand_in; /* the framebuffer in which a further attachment is the first */
    unsigned char attaching_ways[OIT_MOST_ATTACHMENTS]; /* by location; 0 is for the depth */
    bool exhausted;                                     /* GL ran out of memory */
    /* Framebuffers that answer no queries: the default one, and the last other. */
    bool window_is_mute;
    unsigned mute_framebuffer;
    uint64_t frame;
    size_t image_bytes;
    oit_questions questions;
    oit_state saved;
    oit_surface surfaces[OIT_SURFACES];
} oit_gl;

/* ---- device.c ---- */

/* Starts from nothing, as after a lost context. On failure it gives what is lacking: a function's
 * name, or a GL that is new enough. */
OIT_INTERNAL const char *oit_open_gl(oit_gl *gl, void *(*get_proc)(const char *name));
OIT_INTERNAL void oit_close_gl(oit_gl *gl);
OIT_INTERNAL int oit_integer(const oit_gl *gl, unsigned name);

/* Whether there were any. This stalls WebGL, so it is asked only when something is made. */
OIT_INTERNAL bool oit_take_errors(oit_gl *gl);

/* ---- state.c ---- */

/* Saves nest. Unless it is complete, restoring sets GL's defaults for what is costly to ask. */
OIT_INTERNAL void oit_save_state(oit_gl *gl, bool complete);
OIT_INTERNAL void oit_restore_state(oit_gl *gl);
OIT_INTERNAL oit_host_state oit_describe_state(const oit_gl *gl);

/* Binds a host's framebuffer, which draws to its first draw buffer only until state is restored. */
OIT_INTERNAL void oit_enter_host(oit_gl *gl, unsigned framebuffer);

/* Reads as many as GL tells apart, and returns how many that is. */
OIT_INTERNAL int oit_read_attachments(const oit_gl *gl, oit_attachment_state *attachments);

/* The channels that a GL_COLOR_WRITEMASK keeps from being written, as bits from red. */
OIT_INTERNAL unsigned char oit_masked_by(const int mask[4]);

/* `written` has a bit for each channel, from red. */
OIT_INTERNAL void oit_mask_color(const oit_gl *gl, unsigned written);
OIT_INTERNAL void oit_mask_attachment(const oit_gl *gl, int location, unsigned written);

/* Lets draws write the stencil bits that the host does, or none. */
OIT_INTERNAL void oit_mask_stencil(const oit_gl *gl, bool writes);
OIT_INTERNAL void oit_enable(const oit_gl *gl, unsigned capability, bool enabled);
OIT_INTERNAL void oit_set_blend(const oit_gl *gl, const oit_blend *blend);
OIT_INTERNAL void oit_set_alpha_to_coverage(const oit_gl *gl, bool enabled);
OIT_INTERNAL void oit_set_offset(oit_gl *gl, oit_offset offset);

typedef enum oit_culling { OIT_CULL_NONE = 1, OIT_CULL_BACK, OIT_CULL_AS_HOST } oit_culling;
OIT_INTERNAL void oit_set_culling(const oit_gl *gl, oit_culling culling);

OIT_INTERNAL int oit_current_program(const oit_gl *gl);
OIT_INTERNAL void oit_use_program_again(const oit_gl *gl, int program);

/* With `own_sampler`, no sampler object of the host's applies to it. */
OIT_INTERNAL void oit_bind_texture(oit_gl *gl, int unit, unsigned target, unsigned texture,
                                   bool own_sampler);

/* Exchanges `values` with the state that could misdirect a transfer of one row of pixels. */
OIT_INTERNAL void oit_swap_transfer_state(const oit_gl *gl, bool pack, int values[4]);

/* ---- viewports.c ---- */

OIT_INTERNAL oit_box oit_viewport(const oit_gl *gl);
OIT_INTERNAL void oit_test_scissor(const oit_gl *gl, bool enabled);

/* It turns the scissor test on. */
OIT_INTERNAL void oit_set_boxes(const oit_gl *gl, const oit_box *viewport, const oit_box *scissor);
OIT_INTERNAL void oit_save_boxes(const oit_gl *gl, oit_state *state);
OIT_INTERNAL void oit_restore_boxes(const oit_gl *gl, const oit_state *state);

/* ---- stencil.c ---- */

/* For a host whose stencil test is on, once its state is saved. */
OIT_INTERNAL void oit_describe_stencil(const oit_gl *gl, oit_host_state *host);

/* ---- modes.c ---- */

typedef struct oit_modes {
    unsigned short changed[2 * OIT_CLIP_DISTANCES]; /* capabilities */
    int count;
    bool has_depth_range;
    float depth_range[2];
    int polygons[2]; /* the modes of the front and the back */
} oit_modes;

/* Until they are resumed, a screen fills every pixel. The gate also gets GL's usual samples and
 * depth. */
OIT_INTERNAL oit_modes oit_suspend_modes(const oit_gl *gl, bool for_gate);
OIT_INTERNAL void oit_resume_modes(const oit_gl *gl, const oit_modes *held);

/* ---- images.c ---- */

OIT_INTERNAL oit_pixel_format oit_color_format(const oit_gl *gl, oit_storage storage, int channels);

/* Makes `image->texture` if there is none. Leaves all state as it was. */
OIT_INTERNAL void oit_fill_texture(oit_gl *gl, oit_image *image, unsigned filter,
                                   const void *texels);

/* Fills `*texture` with OIT_RAMP_TEXELS linear RGBA texels. */
OIT_INTERNAL void oit_fill_ramp(oit_gl *gl, unsigned *texture, const float *texels);
OIT_INTERNAL void oit_delete_ramp(oit_gl *gl, unsigned texture);

/* Keeps an image that is as asked already. Otherwise it changes the framebuffer binding. */
OIT_INTERNAL bool oit_make_image(oit_gl *gl, oit_image *image, const oit_image_plan *plan,
                                 oit_pixel_format format);
OIT_INTERNAL void oit_free_image(oit_gl *gl, oit_image *image);

OIT_INTERNAL void oit_make_renderbuffer(const oit_gl *gl, unsigned *name, unsigned format,
                                        const oit_image *size);

/* Binds the image's framebuffer, in which it is the first attachment. */
OIT_INTERNAL void oit_bind_image(const oit_gl *gl, oit_image *image);

/* One for each layer. */
OIT_INTERNAL int oit_attachments_of(const oit_image *image);

/* Attaches each of its layers from a colour attachment on, and returns the next. */
OIT_INTERNAL int oit_attach_image(const oit_gl *gl, const oit_image *image, int attachment);

/* ---- surfaces.c ---- */

/* `sized`: the host gave the size, so a framebuffer whose signature has changed gives up its old
 * images. */
OIT_INTERNAL oit_surface *oit_surface_for(oit_gl *gl, const oit_signature *signature, bool sized);

/* The host's surface's image for this plan, or a free entry whose width is 0. */
OIT_INTERNAL oit_image *oit_image_for(const oit_gl *gl, const oit_image_plan *plan);
OIT_INTERNAL void oit_free_images(oit_gl *gl, uint64_t used_before);

/* Frees the images of the host's surface, and forgets what was learnt of it. */
OIT_INTERNAL void oit_forget_surface(oit_gl *gl);

/* ---- own_target.c ---- */

typedef struct oit_own_target {
    oit_image color; /* RGBA8; its framebuffer is the target's */
    unsigned depth;
} oit_own_target;

/* Leaves it bound. */
OIT_INTERNAL bool oit_make_own_target(oit_gl *gl, oit_own_target *target, int width, int height,
                                      int samples, bool with_depth);
OIT_INTERNAL void oit_free_own_target(oit_gl *gl, oit_own_target *target);

/* The bound framebuffer's first. */
OIT_INTERNAL void oit_read_pixel(const oit_gl *gl, unsigned char pixel[4]);

/* ---- further.c ---- */

/* Of the host that has just been entered, before any state has changed. */
OIT_INTERNAL void oit_describe_attachments(const oit_gl *gl,
                                           oit_attachment_use uses[OIT_MOST_ATTACHMENTS]);

/* Gives a host with several draw buffers those of these locations, as bits. It may bind the host.
 */
OIT_INTERNAL void oit_set_outputs(oit_gl *gl, unsigned outputs);

/* In place of the host that is bound, enters a framebuffer with its depth and this draw buffer.
 * Whether or not that works, empty it before the host is entered again. */
OIT_INTERNAL bool oit_enter_stand_in(oit_gl *gl, int location);
OIT_INTERNAL void oit_empty_stand_in(const oit_gl *gl);

/* ---- host.c ---- */

/* Of the bound framebuffer. */
OIT_INTERNAL int oit_attachment_value(const oit_gl *gl, unsigned point, unsigned name);
OIT_INTERNAL oit_attachment oit_attachment_at(const oit_gl *gl, unsigned point);

/* Of the bound framebuffer: 0 for one sample, and on GLES 2, which has no use for more. */
OIT_INTERNAL int oit_bound_samples(const oit_gl *gl);

/* Of the bound framebuffer. */
OIT_INTERNAL bool oit_is_complete(const oit_gl *gl);

/* Finds what the bound host framebuffer is made of, and sets gl->host.surface. */
OIT_INTERNAL oit_host_target oit_inspect_host(oit_gl *gl, int width, int height, bool sized);

/* ---- copies.c ---- */

typedef enum oit_obstacle {
    OIT_NO_OBSTACLE,
    OIT_NO_MEMORY,
    OIT_NO_TWIN,
    OIT_CANNOT_ATTACH,
    OIT_CANNOT_COPY_DEPTH,
    OIT_CANNOT_COPY_COLOR
} oit_obstacle;

/* Makes the pass's target if need be, and fills it from the host. */
OIT_INTERNAL oit_obstacle oit_copy_from_host(oit_gl *gl, const oit_pass_plan *pass);

/* Fills an image from its twin, within a box. */
OIT_INTERNAL void oit_average_samples(const oit_gl *gl, oit_image *twin, oit_image *image,
                                      const oit_box *box);

/* ---- passes.c ---- */

/* Makes the images that a pass draws to. */
OIT_INTERNAL oit_obstacle oit_prepare_pass(oit_gl *gl, const oit_pass_plan *pass);

/* Sets all state for a prepared pass, and clears or copies if it says so. */
OIT_INTERNAL void oit_start_pass(oit_gl *gl, const oit_pass_plan *pass);

/* Binds the running pass's framebuffer and boxes again, after a copy in its midst. */
OIT_INTERNAL void oit_resume_pass(const oit_gl *gl, const oit_pass_plan *pass);

OIT_INTERNAL void oit_bind_host(const oit_gl *gl);

/* Binds the host's framebuffer, and clears a box of its GL_COLOR or GL_DEPTH. */
OIT_INTERNAL void oit_clear_host(const oit_gl *gl, const oit_box *box, unsigned kind, float value);

/* ---- triangle.c ---- */

OIT_INTERNAL void oit_make_triangle(oit_gl *gl);

/* Covers the viewport, with the attribute at location 0. */
OIT_INTERNAL void oit_draw_triangle(const oit_gl *gl);

/* ---- questions.c ---- */

/* Draws the triangle, to learn later whether any of it showed. `subject` is above 0. Nothing is
 * asked while the host has a query of its own, or too many are open. */
OIT_INTERNAL void oit_ask_by_triangle(oit_gl *gl, int subject);

/* The subject of the oldest open question if its answer is there, else 0. It never waits. */
OIT_INTERNAL int oit_take_answer(oit_gl *gl, bool *drew);

/* ---- programs.c ---- */

OIT_INTERNAL unsigned oit_compile(const oit_gl *gl, int stage, const char *const *texts, int count);

/* A stage that the material lacks is 0. */
OIT_INTERNAL void oit_start_link(const oit_gl *gl, oit_program *program,
                                 const unsigned shaders[OIT_STAGES],
                                 const oit_interface *interface);

/* Waits for the link. On success the program is left in use, with `samplers` on the units from the
 * last one down. On failure it is dropped, and `log` says why. */
OIT_INTERNAL bool oit_finish_link(const oit_gl *gl, oit_program *program,
                                  const unsigned shaders[OIT_STAGES],
                                  const oit_interface *interface, const char *const *samplers,
                                  char log[OIT_LOG_SIZE]);
OIT_INTERNAL void oit_drop_shader(const oit_gl *gl, unsigned shader);
OIT_INTERNAL void oit_drop_program(const oit_gl *gl, oit_program *program);

/* Uploads `values` unless the program holds those of this stamp. */
OIT_INTERNAL void oit_use_program(oit_gl *gl, oit_program *program, const oit_pass_values *values,
                                  uint64_t stamp);
OIT_INTERNAL void oit_set_draw_values(const oit_gl *gl, oit_program *program,
                                      const oit_draw_values *values);

/* ---- bindings.c ---- */

/* What the shaders call a uniform, an attribute or a block. */
OIT_INTERNAL const char *oit_glsl_name_of(const oit_material_desc *desc, const char *name);

/* A location or a block's index, in a program of ours or of the host's; or -1. */
OIT_INTERNAL int oit_find_in(const oit_gl *gl, unsigned program, const oit_material_desc *desc,
                             const oit_point_of_binding *point);

/* Moves the points to where the host's program has them, and says whether any moved. */
OIT_INTERNAL bool oit_read_bindings(const oit_gl *gl, const oit_interface *interface,
                                    unsigned program, bool with_attributes);

/* Before the link. */
OIT_INTERNAL void oit_bind_attributes(const oit_gl *gl, unsigned program,
                                      const oit_interface *interface);

/* After the link, with the program in use. Gives the name of what cannot be moved, or NULL. */
OIT_INTERNAL const char *oit_apply_bindings(const oit_gl *gl, unsigned program,
                                            const oit_interface *interface);

/* ---- uniforms.c ---- */

typedef enum oit_number {
    OIT_FLOATS,
    OIT_MATRICES,
    OIT_INTEGERS,
    OIT_NATURALS,
    OIT_DOUBLES,
    OIT_DOUBLE_MATRICES
} oit_number;

typedef struct oit_uniform_type {
    unsigned short type;
    unsigned char number, components; /* of 4 bytes: a double is two */
    unsigned short upload;            /* where in oit_gl its function is */
} oit_uniform_type;

/* NULL for a sampler, an image or a counter. */
OIT_INTERNAL const oit_uniform_type *oit_uniform_type_of(unsigned type);
OIT_INTERNAL void oit_upload_uniform(const oit_gl *gl, const oit_uniform *uniform, int location,
                                     const void *value);

/* One element of a uniform that has a type. */
OIT_INTERNAL void oit_read_uniform(const oit_gl *gl, unsigned program, unsigned type, int location,
                                   void *value);

/* ---- samplers.c ---- */

/* GL_TEXTURE_2D and its fellows. */
OIT_INTERNAL unsigned oit_texture_kind_of(unsigned sampler_type);

/* GL_TEXTURE_BINDING_2D and its fellows. */
OIT_INTERNAL unsigned oit_binding_query_of(unsigned kind);

#endif
