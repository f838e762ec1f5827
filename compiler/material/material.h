/* A material as its author wrote it: the header's keys, and where its shaders are. */
#ifndef OITC_MATERIAL_H
#define OITC_MATERIAL_H

#include "material/value.h"
#include "oit_blend.h"

typedef enum Blending {
    BLENDING_ALPHA,
    BLENDING_PREMULTIPLIED,
    BLENDING_MASKED,
    BLENDING_OPAQUE,
    BLENDING_ADDITIVE,
    BLENDING_MULTIPLY,
    BLENDING_SCREEN,
    BLENDING_SUBTRACT,
    BLENDING_TINTED,
    BLENDING_CUSTOM,
    BLENDING_COUNT
} Blending;

extern const char *const blending_names[BLENDING_COUNT];
extern const char *const class_names[OIT_CLASS_COUNT];

typedef enum MaterialKey {
    KEY_NAME,
    KEY_BLENDING,
    KEY_CLASS,
    KEY_ALPHA_CUTOFF,
    KEY_ALPHA_TO_COVERAGE,
    KEY_SOLID_ALPHA,
    KEY_DOUBLE_SIDED,
    KEY_OIT,
    KEY_SEPARATOR,
    KEY_ORDER,
    KEY_VERTEX,
    KEY_FRAGMENT,
    KEY_TESS_CONTROL,
    KEY_TESS_EVALUATION,
    KEY_GEOMETRY,
    KEY_DEFINES,
    KEY_OPTIONS,
    KEY_TAGS,
    KEY_PARAMETERS,
    KEY_COUNT
} MaterialKey;

/* "name", "blending", "class", "alphaCutoff"... */
extern const char *const material_key_names[KEY_COUNT];

/* One image of a texture. */
typedef struct Frame {
    const char *name; /* as the material writes it */
    const char *path; /* to read it from; NULL if `bytes` holds it */
    oitc_bytes bytes; /* still encoded, from inside a model */
    Place place;
} Frame;

typedef struct Texture {
    ARRAY(Frame) frames; /* none: a ramp, or an image that only the host knows */
    int region[4];       /* zero: all of it */
    Place region_place;
    bool dynamic;
    bool srgb;
    unsigned min_filter, mag_filter, wrap_s, wrap_t; /* GL's enums */
    const float *ramp; /* OIT_RAMP_TEXELS baked RGBA texels, or NULL */
} Texture;

typedef struct Parameter {
    const char *name; /* of its uniform */
    Place place;
    /* Every component. Once a program is compiled, there are as many as its uniform has. */
    ARRAY(double) values;
    bool fixed;
    bool bounded;
    float min, max;
    bool is_texture;
    Texture texture;
} Parameter;

typedef struct Define {
    const char *name, *value;
    Place place;
} Define;

/* GLSL: a whole file, or a block in one. */
typedef struct ShaderText {
    const char *path; /* NULL: none was given. Give built-in text a path with add_source */
    const char *text; /* a block; NULL for a whole file */
    size_t size;
    Place place; /* where the block's text starts, or where the file is named */
} ShaderText;

typedef struct Material {
    const char *path; /* of the .mat or the model */
    const char *name;
    Blending blending;
    oit_blend custom_blend; /* for BLENDING_CUSTOM */
    bool has_class;
    oit_class material_class;
    float alpha_cutoff, solid_alpha;
    int order;              /* at equal depth, the higher lies in front */
    bool alpha_to_coverage; /* as a cutout, on a multisampled target */
    bool double_sided, oit, separator;
    bool transmissive;    /* a model's material that lets light through, whatever its alpha */
    bool reads_distances; /* as its program does; only inference sets and reads this */
    bool can_fade;        /* a model's material, whose one option is FADE */
    ShaderText vertex, fragment, tess_control, tess_evaluation, geometry;
    ARRAY(Define) defines;
    Strings options, tags;
    ARRAY(Parameter) parameters;
    Place key_places[KEY_COUNT]; /* where each key was last set; a NULL path if it never was */
} Material;

/* Every key at its default, named after the file. */
Material material_default(Session *session, const char *path);

/* A texture with the default filter and wrap, and no image. */
Texture texture_default(void);

/* Sets the header key `member->key`, in any letter case, or reports why not. `parameters` and
 * `defines` merge by name; every other key is replaced. Paths are taken as relative to
 * `member->place.path`. No array is changed in place, so a plain copy of a Material can be changed
 * without touching the original. */
bool material_apply(Session *session, Material *material, const Value *member);

/* The key of that name in any letter case, or KEY_COUNT. */
MaterialKey material_find_key(const char *name);

/* NULL if there is none. */
const Parameter *material_find_parameter(const Material *material, const char *name);

/* Any text as a name that is safe for a file, which the `name` key would accept. */
const char *material_safe_name(Arena *arena, const char *text);

/* The state that plain blending draws it with. */
oit_blend material_blend(const Material *material);

/* What its blend state makes of it, if that is none of the five that have switches of their own. */
bool material_layer_form(const Material *material, oit_layer_form *form);

/* Whether a define or an option may have this name; reports why not. */
bool check_macro_name(Session *session, const char *name, Place place);

/* Reads a .mat file. */
bool material_read(Session *session, const char *path, Material *material);

#endif
