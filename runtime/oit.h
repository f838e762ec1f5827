/* The oitc runtime: draws transparent materials in any order on GLES 3, WebGL2 and OpenGL 3.3.
 *
 *     oit_context *oit = oit_create(&(oit_desc){.get_proc = SDL_GL_GetProcAddress});
 *     oit_material *glass = oit_load(oit, &glass_material);
 *
 *     oit_begin(oit, &(oit_frame){.framebuffer = fbo, .width = w, .height = h, .projection = p});
 *     while (oit_next_pass(oit))
 *         for (int i = 0; i < count; i++)
 *             if (oit_bind(oit, things[i].material))
 *                 draw(&things[i]);
 *
 * Zero means "default" in every desc. GL names and enums are plain unsigned, so this header needs
 * no GL header. There is no global state: make one oit_context for each GL context, and call it
 * only while that context is current. */
#ifndef OIT_H
#define OIT_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define OIT_VERSION "0.2.0"
#define OIT_VERSION_NAME 0_2_0
#define OIT_VERSION_NUMBER 200

/* ---- The context ---- */

/* The tiers, from the best to the cheapest, are OIT_SLICED, OIT_SLICED_HALF, OIT_WEIGHTED,
 * OIT_WEIGHTED_HALF and OIT_SORTED. OIT_EXACT is slower than all, and no tier. */
typedef enum oit_technique {
    OIT_AUTOMATIC,
    OIT_EXACT,
    OIT_SLICED,
    OIT_WEIGHTED,
    OIT_WEIGHTED_HALF, /* at half resolution */
    OIT_SORTED,
    OIT_SLICED_HALF, /* finds the order at half resolution */
    OIT_TECHNIQUE_COUNT
} oit_technique;

/* The language of the shaders that a GL context takes. */
typedef enum oit_target {
    OIT_TARGET_ES300,
    OIT_TARGET_ES100,
    OIT_TARGET_GL330,
    OIT_TARGET_ES310,
    OIT_TARGET_ES320,
    OIT_TARGET_GL410,
    OIT_TARGET_GL450,
    OIT_TARGET_COUNT
} oit_target;

typedef enum oit_event {
    OIT_EVENT_NONE,
    OIT_EVENT_VERDICT,    /* what the device runs, and why no more; once for each GL context */
    OIT_EVENT_LOWERED,    /* a material or a framebuffer rules a technique out */
    OIT_EVENT_LATE_LOAD,  /* a material was loaded after the first frame */
    OIT_ERROR_USAGE,      /* a call out of order, or a bad argument */
    OIT_ERROR_DEVICE,     /* no GL context, or one that is too old */
    OIT_ERROR_VERSION,    /* the material comes from another oitc than this runtime */
    OIT_ERROR_NO_SHADERS, /* the material lacks this GL's target, or these options */
    OIT_ERROR_LINK,       /* the driver refused a shader */
    OIT_ERROR_MEMORY
} oit_event;

typedef struct oit_desc {
    void *(*get_proc)(const char *name); /* required */
    void (*report)(void *user, oit_event event, const char *message);
    /* Like realloc; a size of 0 frees. Default: the C library's. */
    void *(*reallocate)(void *user, void *memory, size_t size);
    void *user;
    /* Bits (1u << technique) of what frames may use; loading links for these only.
     * Default: every tier. OIT_SORTED is always allowed. */
    unsigned techniques;
    /* Frames slower than slow_ms[t] step down from tier t. Negative: never leave that tier.
     * Default: 25 for OIT_SLICED, 30 for its half, 36 for OIT_WEIGHTED and 55 for its half. */
    float slow_ms[OIT_TECHNIQUE_COUNT];
    bool half_float_keys; /* less memory for OIT_EXACT; the tiers need no full floats */
    /* Saves queries: a frame ends with GL's default state, but with the depth test on, and the
     * framebuffer, viewport, scissor, stencil, culling and depth function as found. */
    bool leave_state;
} oit_desc;

typedef struct oit_context oit_context;
typedef struct oit_material oit_material;

/* Finds out by drawing what the current GL context can do. That overwrites one pixel of the
 * default framebuffer. NULL after a report of why. */
oit_context *oit_create(const oit_desc *desc);

/* Frees all memory and GL objects, and unloads every material. NULL is allowed. */
void oit_destroy(oit_context *oit);

/* Call when a lost GL context is back. Probes and links again; oit_material pointers, slots and
 * parameters stay good. Textures must be set again. False after a report of why. */
bool oit_restore(oit_context *oit);

typedef enum oit_skip {
    OIT_SKIP_NOTHING_IN_VIEW,
    OIT_SKIP_TIER,     /* OIT_SORTED was asked for, or frame times led to it */
    OIT_SKIP_DEVICE,   /* the gate found no float target */
    OIT_SKIP_MATERIAL, /* a material in view runs nothing better */
    OIT_SKIP_DEPTH,    /* the host's depth can be neither attached nor copied */
    OIT_SKIP_MEMORY,
    OIT_SKIP_HOST, /* only plain blending can follow the host's state or target */
    OIT_SKIP_COUNT
} oit_skip;

typedef struct oit_status {
    unsigned techniques;     /* bits (1u << technique): allowed, and passed by the gate */
    oit_technique tier;      /* what OIT_AUTOMATIC stands for now */
    oit_technique technique; /* what the last frame used */
    oit_target target;       /* the oldest that the context takes: es100, es300 or gl330 */
    unsigned targets;        /* bits (1u << target) of all; a material loads its newest of these */
    bool float_keys;
    bool two_pass; /* one draw buffer: OIT_WEIGHTED takes two passes */
    unsigned long frames_accumulated;
    unsigned long frames_skipped[OIT_SKIP_COUNT];
    unsigned materials_loaded;
    unsigned materials_loaded_late;
    unsigned materials_drawn_after; /* in the last frame, after the resolve */
    unsigned passes;                /* that the host drew in the last frame */
    unsigned scene_copies;          /* made for separators in the last frame */
    size_t target_bytes;            /* GL memory that the runtime's targets hold now */
    oit_event last_event;
    const char *last_message;
    int samples; /* with which the last frame gathered its layers' colour; their cover has the
                    host's */
    int refracting_faces; /* how many of each pixel's the last frame let refract; up to 3 */
} oit_status;

/* The pointer is good until oit_destroy, and always shows the current values. */
const oit_status *oit_get_status(const oit_context *oit);

typedef struct oit_buffer {
    const char *name;
    unsigned texture;
    int width, height;
    int layers; /* of a GL_TEXTURE_2D_ARRAY; 0 for a GL_TEXTURE_2D */
} oit_buffer;

/* One of the textures that the last frame drew to, for debug views. Only the part within the
 * frame's bounds is meaningful. False past the last one. */
bool oit_get_buffer(const oit_context *oit, int index, oit_buffer *buffer);

/* "sliced", "weighted-half"... NULL for a technique that this runtime was written without. */
const char *oit_technique_name(oit_technique technique);

/* ---- Materials ---- */

/* How a material is drawn; docs/classes.md has each. */
typedef enum oit_class {
    OIT_CLASS_OPAQUE,
    OIT_CLASS_CUTOUT,
    OIT_CLASS_PREPASS,
    OIT_CLASS_OIT,
    OIT_CLASS_ADDITIVE,
    OIT_CLASS_DIRECT,
    OIT_CLASS_COUNT
} oit_class;

/* The kinds of texel that a texture holds, as bits. */
enum { OIT_TEXELS_HOLE = 1, OIT_TEXELS_PARTIAL = 2, OIT_TEXELS_SOLID = 4, OIT_TEXELS_ANY = 7 };

enum { OIT_RAMP_TEXELS = 128 };

/* An attribute's location, a block's binding, or a sampler's or an image's unit. */
typedef struct oit_binding {
    const char *name;
    int index;
} oit_binding;

/* NAME.h holds one. Its fields are at the end of this file. */
typedef struct oit_material_desc oit_material_desc;

typedef struct oit_load_desc {
    unsigned options; /* bits from NAME.h */
    /* By name, other locations, bindings or units than the material's. */
    const oit_binding *bindings;
    int binding_count;
    bool host_culls; /* leave face culling as the host sets it */
    /* Memory from oit_reallocate that holds the material's desc; freed with the material. */
    void *owned;
    unsigned program; /* one of the host's, whose bindings hold where `bindings` names none */
} oit_load_desc;

/* Links all that frames will need. `desc` must outlive the material. NULL after a report of why. */
oit_material *oit_load(oit_context *oit, const oit_material_desc *desc);

/* The same, with options or bindings. `how` is needed only during the call. */
oit_material *oit_load_with(oit_context *oit, const oit_material_desc *desc,
                            const oit_load_desc *how);

/* A copy with its own parameters, textures and class, on the same programs: for an atlas slot.
 * NULL after a report of why. */
oit_material *oit_clone(oit_material *material);

/* Frees it, and its programs unless a clone still uses them. NULL is allowed. */
void oit_unload(oit_material *material);

/* The slot of a uniform, or -1. Look it up once. */
int oit_slot(const oit_material *material, const char *name);

/* Uniform locations by slot, in the program that was bound last. Slot -1 gives location -1. */
const int *oit_locations(const oit_material *material);

/* The GL program that was bound last. */
unsigned oit_bound_program(const oit_context *oit);

/* Takes the uniform values, units and block bindings that a program of the host's has now.
 * Parameters, units and bindings keep them; other uniforms get them if the material is bound.
 * In a pass it puts the bound program back in use, so the host may have used its own meanwhile. */
void oit_copy_uniforms(oit_material *material, unsigned program);

/* Parameters reach the shader at the material's next bind. `value` holds every component of the
 * uniform: floats, or 32-bit integers for int, uint and bool. False if it is not a parameter, or
 * is fixed. */
bool oit_set(oit_material *material, int slot, const void *value);

/* Sets all of them from the struct in NAME.h. */
void oit_set_parameters(oit_material *material, const void *parameters);

/* The GL texture that every bind puts on a sampler's unit. With 0, the host binds its own.
 * False if the slot is no sampler. */
bool oit_set_texture(oit_material *material, int slot, unsigned texture);

/* Replaces a ramp with OIT_RAMP_TEXELS linear RGBA texels, which are copied. False if the slot is
 * no sampler2D, is fixed, or memory runs out. */
bool oit_set_ramp(oit_material *material, int slot, const float *texels);

/* Says which kinds of texel the material's dynamic textures now hold, and returns the class that
 * follows. Compiles nothing. Call it between frames. */
oit_class oit_replan(oit_material *material, unsigned texel_kinds);

/* The class that it is drawn as now. */
oit_class oit_class_of(const oit_material *material);

/* ---- Frames ---- */

/* w(d) = clamp(scale / (1e-5 + (d / near)^3 + (d / far)^6), min, max), for OIT_WEIGHTED.
 * Defaults: 10, 10, 200, 0.01, 1000. */
typedef struct oit_curve {
    float scale, near_distance, far_distance, min, max;
} oit_curve;

/* The viewport, scissor, stencil test and polygon offset are those that GL holds at oit_begin. */
typedef struct oit_frame {
    unsigned framebuffer; /* holds the host's opaque picture and depth */
    int width, height;    /* of the framebuffer */
    /* 16 floats, column-major: perspective, orthographic, infinite or reversed. */
    const float *projection;
    bool zero_to_one;      /* clip-space depth runs from 0 to 1 (glClipControl) */
    float logarithmic_far; /* if set, window depth is log2(1 + w) / log2(1 + logarithmic_far) */
    oit_technique technique;
    float frame_ms; /* how long the last frame took; OIT_AUTOMATIC follows it */
    /* Optional bounds of all that is transparent: x, y, width and height in framebuffer pixels. */
    int screen_bounds[4];
    float depth_bounds[2]; /* not read: layers are found for each pixel */
    oit_curve curve;
    float metres_per_unit; /* scales d in the curve; default 1 */
    float separator_bias;  /* not read: all that is behind a separator is refracted */
    int layers;            /* that OIT_EXACT peels; default 8 */
    /* The framebuffer's alpha is its cover of a page or a window behind. Glass keeps its hue there.
     */
    bool see_through;
} oit_frame;

typedef struct oit_pass {
    const char *name;
    bool back_to_front; /* draw far objects first */
    bool remainder;     /* OIT_EXACT: draws only what lies behind the peeled layers */
} oit_pass;

/* Starts a frame over what the framebuffer holds, and saves GL's state. It draws nothing. `frame`
 * and its projection are needed only during the call. Call oit_next_pass until it returns NULL. */
void oit_begin(oit_context *oit, const oit_frame *frame);

/* Sets GL up for the next pass, in which the host offers every draw to oit_bind: the same ones in
 * each pass. NULL when the frame is done, resolved, and GL state is as oit_begin found it. */
const oit_pass *oit_next_pass(oit_context *oit);

/* False: the material is not in this pass. True: its program, parameters, textures and state are
 * set; the host sets its own uniforms and draws. */
bool oit_bind(oit_context *oit, oit_material *material);

/* What decides between layers at equal depth. It must be the same in every pass. */
typedef struct oit_draw {
    int order; /* added to the material's; the higher lies in front */
    /* As glPolygonOffset takes them. Default: the offset that GL held at oit_begin. */
    float offset_factor, offset_units;
} oit_draw;

/* oit_bind, for a draw with an order or a polygon offset of its own. `draw` may be NULL. */
bool oit_bind_with(oit_context *oit, oit_material *material, const oit_draw *draw);

/* Outside a frame: the material's ordinary output, for previews and picking. It sets the program,
 * parameters and textures, and no other state. False for a NULL material. */
bool oit_bind_plain(oit_context *oit, oit_material *material);

/* The same for its depth alone, for shadow maps. False also if it writes no depth. */
bool oit_bind_depth(oit_context *oit, oit_material *material);

/* For hosts whose own depth cannot be shared: an RGBA8 framebuffer with depth (and stencil, but on
 * GLES 2) to draw the whole scene in. It is the same until the size changes. 0 after a report of
 * why. */
unsigned oit_scene_framebuffer(oit_context *oit, int width, int height);

/* Outside a frame: copies that framebuffer's picture to the lower left of another. */
void oit_present(oit_context *oit, unsigned framebuffer);

/* ---- What oitc writes into NAME.h ---- */

/* The arguments of glBlendEquationSeparate and glBlendFuncSeparate. All zero: no blending. */
typedef struct oit_blend {
    unsigned color_equation, alpha_equation;
    unsigned source_color, destination_color, source_alpha, destination_alpha;
} oit_blend;

/* A shader, cut where the encoder goes. */
typedef struct oit_stage {
    const char *head;        /* #version, #extension and the material's OIT_ switches */
    const char *const *body; /* the user's code, in pieces; ends with NULL */
} oit_stage;

/* A material for one target and one set of options. */
typedef struct oit_shaders {
    oit_target target;
    unsigned options; /* bit i: the material's i-th option is defined */
    oit_class material_class;
    oit_stage vertex, fragment;
    float cutoff; /* where a cutout cuts; 0: no alpha test */
    bool dynamic; /* oit_replan may change the class */
    /* If dynamic: the class for each set of OIT_TEXELS_ bits. */
    unsigned char class_by_texels[OIT_TEXELS_ANY + 1];
    oit_stage tess_control, tess_evaluation, geometry; /* with no head where there is none */
    unsigned char further_outputs; /* bit i: it writes location i, for i above 0 */
    bool has_effects;              /* it stores to buffers or images */
    unsigned long long alpha_key; /* equal for those that compute their alpha alike; 0: not known */
} oit_shaders;

/* What the material says of a texture. The host loads the images, with v = 0 at the top row. */
typedef struct oit_texture {
    const char *const *files; /* as the material names them; one for each frame */
    int file_count;
    int region[4]; /* x, y, width, height in texels from the top left; zero: all of it */
    unsigned min_filter, mag_filter, wrap_s, wrap_t;
    bool srgb;
    const float *ramp; /* OIT_RAMP_TEXELS linear RGBA texels, which the runtime uploads; or NULL */
} oit_texture;

/* A uniform outside any block. Its index in the material's list is its slot. */
typedef struct oit_uniform {
    const char *name; /* as glGetUniformLocation takes it, unless it is among the renames */
    unsigned type;    /* GL_FLOAT_VEC4, GL_SAMPLER_2D... */
    int count;        /* 1, or the length of an array */
    int offset;       /* bytes into the parameter struct; -1 if not a parameter with a value */
    int unit;         /* a sampler's first texture unit; -1 for other types */
    bool fixed;       /* the runtime keeps the default */
    bool bounded;     /* the runtime keeps each component within min..max */
    float min, max;
    const oit_texture *texture; /* NULL unless this is a texture parameter */
} oit_uniform;

/* A uniform, attribute or block whose name a target's GLSL has taken, and what the shaders call it.
 */
typedef struct oit_rename {
    const char *name, *glsl_name;
} oit_rename;

/* What sets a material apart from a grey layer, as bits. */
enum {
    OIT_TRAIT_TINTS = 1,           /* each channel passes by its own share */
    OIT_TRAIT_DUAL_SOURCE = 2,     /* it has a second output, which `blend` does without */
    OIT_TRAIT_SUBTRACTS = 4,       /* its light is negative */
    OIT_TRAIT_READS_DISTANCES = 8, /* it calls oit_sceneDistance or oit_ownDistance */
    OIT_TRAIT_PICKS_VIEWPORT = 16  /* it writes gl_ViewportIndex */
};

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): each count stands by its list */
struct oit_material_desc {
    const char *version; /* of the oitc that wrote this; first in every version */
    const char *name;
    const oit_shaders *shaders;
    int shader_count;
    const oit_uniform *uniforms;
    int uniform_count;
    const oit_binding *attributes;
    int attribute_count;
    const oit_binding *blocks;
    int block_count;
    const char *const *options;
    int option_count;
    const void *defaults; /* the parameter struct: 4-byte components, tightly packed */
    size_t parameter_size;
    oit_blend blend;   /* how plain blending draws it; class `direct` is drawn so */
    float solid_alpha; /* where `prepass` splits */
    bool double_sided;
    bool separator;
    bool drawn_after; /* `oit : false`: what would be accumulated follows the resolve instead */
    const oit_rename *renames;
    int rename_count;
    int order;              /* at equal depth, the higher lies in front */
    bool alpha_to_coverage; /* as a cutout on a multisampled host, its edge is smoothed */
    unsigned traits;
    const oit_binding *storage_blocks;
    int storage_block_count;
    const oit_binding *images; /* and atomic counters; both are among the uniforms too */
    int image_count;
};

/* ---- For the optional files beside this one ---- */

/* These call what oit_desc gave. A failed allocation is reported. */
void *oit_get_proc(const oit_context *oit, const char *name);
void *oit_reallocate(oit_context *oit, void *memory, size_t size);
void oit_report(oit_context *oit, oit_event event, const char *format, ...);

#ifdef __cplusplus
}
#endif

#endif
