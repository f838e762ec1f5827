/* liboitc: compiles materials in memory. It writes no file, prints nothing and never exits. */
#ifndef OITC_H
#define OITC_H

#include "oit.h"

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct oitc_bytes {
    const char *data;
    size_t size;
} oitc_bytes;

/* Keeps what many materials share, such as the census of a texture. One thread at a time. */
typedef struct oitc_cache oitc_cache;

/* Zero means "default". */
typedef struct oitc_desc {
    const char *path; /* a .mat, .gltf or .glb file */
    unsigned targets; /* bits (1u << oit_target); default: es300 */
    const char *const *include_folders;
    int include_folder_count;
    const char *const *defines; /* NAME or NAME=VALUE */
    int define_count;
    const char *const *rule_files;
    int rule_file_count;
    /* Reads a whole file into memory from malloc; returns 0 or an errno. Every file is asked for
     * here, also where an #include is only looked for. Default: oitc_read_file. */
    int (*read_file)(void *user, const char *path, char **data, size_t *size);
    /* Called before each unit of work: a material, a set of options, a target, an image. */
    void (*progress)(void *user);
    void *user;
    oitc_cache *cache;
    bool files_are_stable; /* no file changes while `cache` lives, so a shared image is read once */
    bool warnings_are_errors;
    /* Gives the name to emit a material under: `name`, or another where that one is taken. */
    const char *(*rename)(void *user, const char *name);
    /* Bits (1u << oit_technique) of those to write variants for; default: all. `sorted` comes in
     * any case, and so does a technique that another builds on. */
    unsigned techniques;
} oitc_desc;

typedef enum oitc_severity { OITC_NOTE, OITC_WARNING, OITC_ERROR } oitc_severity;

typedef struct oitc_diagnostic {
    oitc_severity severity;
    const char *path;
    int line, column; /* from 1; 0 where there is none */
    const char *message;
    const char *text; /* all of it, ready to print: place, message, source line and caret */
} oitc_diagnostic;

typedef struct oitc_file {
    const char *name; /* relative to the output folder */
    oitc_bytes bytes;
} oitc_file;

/* Where the first frame of a texture parameter is: in a file, or encoded inside a model. */
typedef struct oitc_image {
    int slot;
    const char *path;
    oitc_bytes bytes;
} oitc_image;

typedef struct oitc_material {
    const char *name;
    const char *class_name;
    const char *const *reasons; /* the main one first */
    int reason_count;
    const oitc_file *files;
    int file_count;
    const oit_material_desc *desc; /* what NAME.h holds, ready for oit_load */
    const oitc_image *images;
    int image_count;
    bool stock_vertex; /* it has no vertex shader of its own */
} oitc_material;

typedef struct oitc_result {
    bool ok;
    const oitc_material *materials; /* those that compiled; a model's in its own order */
    int material_count;
    const oitc_diagnostic *diagnostics;
    int diagnostic_count;
    const char *const *dependencies; /* every file that was read */
    int dependency_count;
} oitc_result;

oitc_result *oitc_compile(const oitc_desc *desc);
void oitc_free(oitc_result *result);

/* Reads a regular file from disk; `user` is not used. */
int oitc_read_file(void *user, const char *path, char **data, size_t *size);

oitc_cache *oitc_cache_create(void);
void oitc_cache_destroy(oitc_cache *cache);

/* The files that go once into each output folder. They are static: do not free them. */
const oitc_file *oitc_runtime_files(int *count);

/* The same, with only the techniques that oitc_desc.techniques would give. */
const oitc_file *oitc_runtime_files_for(unsigned techniques, int *count);

const char *oitc_version(void);

#ifdef __cplusplus
}
#endif

#endif
